/**
 * Each row is a class with two benchmarks, {@code darc} and {@code baseline}, which JMH times in
 * one run.
 */
@NullMarked
package dev.darc.benchmarks;

import org.jspecify.annotations.NullMarked;

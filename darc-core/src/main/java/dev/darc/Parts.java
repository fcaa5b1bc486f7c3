package dev.darc;

import dev.darc.internal.authority.ToolRegistry;
import dev.darc.internal.containment.Controller;
import dev.darc.internal.flow.Flows;
import dev.darc.internal.gateway.Gateway;
import dev.darc.internal.ledger.Ledger;
import dev.darc.internal.mediator.Conversations;
import dev.darc.internal.mediator.Endings;
import dev.darc.internal.mediator.Mediator;
import dev.darc.internal.mediator.Roots;
import dev.darc.internal.memory.Memories;
import dev.darc.internal.token.Exporter;
import dev.darc.internal.token.Importer;
import org.jspecify.annotations.Nullable;

/** What one runtime is made of. */
record Parts(
    Ledger ledger,
    ToolRegistry tools,
    Roots roots,
    Mediator mediator,
    Endings endings,
    Conversations conversations,
    Flows flows,
    Gateway gateway,
    Memories memories,
    Controller incidents,
    @Nullable Exporter exporter,
    @Nullable Importer importer) {}

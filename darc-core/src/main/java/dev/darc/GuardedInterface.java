package dev.darc;

import dev.darc.condition.Facts;
import dev.darc.decision.DeniedException;
import dev.darc.decision.NoResultException;
import dev.darc.internal.gateway.Guard;
import dev.darc.internal.gateway.GuardedMethod;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An object whose every method is a guarded tool. A method has no room for an outcome, so a refusal
 * throws {@link DeniedException}, and a withheld result {@link NoResultException}. A method that
 * returns a future fails that instead.
 *
 * @param <T> the interface
 */
public final class GuardedInterface<T> {
  private final Class<T> type;
  private final T target;
  private final Map<Method, GuardedMethod> methods;

  GuardedInterface(Class<T> type, T target, Map<Method, GuardedMethod> methods) {
    this.type = type;
    this.target = target;
    this.methods = methods;
  }

  /** The object as one grant may use it. */
  public T as(@Nullable Grant grant) {
    return as(grant, Facts.NONE);
  }

  public T as(@Nullable Grant grant, Facts facts) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            new Handler(this, grant, Objects.requireNonNull(facts))));
  }

  private record Handler(GuardedInterface<?> guarded, @Nullable Grant grant, Facts facts)
      implements InvocationHandler {
    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given)
        throws Throwable {
      @Nullable Object[] values = given == null ? new Object[0] : given;
      if (method.getDeclaringClass() != Object.class) {
        return call(method, values, Grant.passOf(grant));
      }
      return switch (method.getName()) {
        case "equals" -> proxy == values[0];
        case "hashCode" -> System.identityHashCode(proxy);
        default -> "guarded " + guarded.type.getName();
      };
    }

    @SuppressWarnings("NullAway") // It cannot see that this body's result is nullable.
    private @Nullable Object call(
        Method method, @Nullable Object[] values, Guard.@Nullable Pass within) throws Throwable {
      GuardedMethod tool = Objects.requireNonNull(guarded.methods.get(method));
      return tool.invoke(
          Grant.handleOf(grant),
          within,
          facts,
          (input, pass) -> proceed(tool, values, pass),
          values);
    }

    private @Nullable Object proceed(GuardedMethod tool, @Nullable Object[] values, Guard.Pass pass)
        throws Throwable {
      Handler inner = alreadyCharged(tool.method());
      return inner == null
          ? tool.invokeOn(guarded.target, values)
          : inner.call(tool.method(), values, pass);
    }

    /** The guard inside this one, if this call's charge has reached its grant already. */
    private @Nullable Handler alreadyCharged(Method method) {
      return Proxy.isProxyClass(guarded.target.getClass())
              && Proxy.getInvocationHandler(guarded.target) instanceof Handler inner
              && inner.guarded.methods.containsKey(method)
              && grant != null
              && inner.grant != null
              && grant.isAtOrBelow(inner.grant)
          ? inner
          : null;
    }
  }
}

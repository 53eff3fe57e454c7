#include <weft/fork.hpp>

namespace weft {

// The parent counts the offers that it could not take back, and each thief counts its own off once
// the task has taken its place. So the parent cannot leave while a thief still holds this fork.
void Fork::run() noexcept {
    Scope& scope = siblings_->scope_;
    scope.add(spawn());
    trace(TraceKind::finish, this);
    scope.expect(-1);
}

Coro<> Forks::join() {
    co_await scope_.join(where_);
    scope_.rethrow();
}

}  // namespace weft

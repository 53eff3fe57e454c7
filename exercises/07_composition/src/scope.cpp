#include <weft/todo.hpp>

#include <weft/scope.hpp>

#include <vector>

namespace weft {

using Ending = FutureState::Ending;

struct Scope::Member final : Listener, Pooled {
    Member(Scope& of, FutureState& future) : scope(of), share(Shared::of(future)) {
        link.child = &future;
    }
    void on_done(FutureState& child) noexcept override {
        scope.on_end(*this, child);
        delete this;
    }

    Scope& scope;
    Shared share;
    MemberLink link;
};

// The parent's wait: for the decision, or once it is cancelling, for the last child.
class Scope::Parent final : public Wait {
public:
    Parent(Scope& scope, std::source_location where) : Wait(where), scope_(scope) {}
    void await_resume() const {}  // a cancelled parent still has its children to see to

    [[nodiscard]] bool may_go_on() const {
        return scope_.unfinished_ == 0 || (scope_.decided_ && !scope_.cancelling_);
    }
    [[nodiscard]] std::string name() const override { return scope_.name_; }

private:
    bool enlist() noexcept override {
        const std::lock_guard guard(scope_.lock_);
        if (may_go_on()) return false;
        scope_.parent_ = this;
        return true;
    }
    bool abort() noexcept override {
        const std::lock_guard guard(scope_.lock_);
        return !scope_.cancelling_ && std::exchange(scope_.parent_, nullptr) != nullptr;
    }

    Scope& scope_;
};

class Scope::Deadline final : private Timer {
public:
    Deadline(Scope& scope, Delay limit) : scope_(scope) {
        if (limit.length() == never) return;
        loop_ = this_loop;
        loop_->set_timer(*this, limit);
    }
    Deadline(const Deadline&) = delete;
    ~Deadline() override {
        if (loop_ != nullptr) loop_->timers().cancel(*this);
    }

private:
    void expire() noexcept override {
        std::unique_lock guard(scope_.lock_);
        scope_.timed_out_ = !std::exchange(scope_.decided_, true);
        scope_.unlock_and_wake_parent(guard);
    }

    Scope& scope_;
    Loop* loop_ = nullptr;
};

Coro<> Scope::join(std::source_location where, Delay limit) {
    // exercise 07.5
    // Wait twice (build)
    //
    // Write the parent's side of a scope. When it returns, every child must have ended.
    //
    // `co_await Parent(*this, where)` waits until the scope is decided, or all children have ended,
    // or this task is cancelled; it never throws. A `Deadline(*this, limit)` decides the scope when
    // the limit passes, for as long as that object lives. `cancel_children()` cancels those that
    // are left, and returns false if there were none. After that call, `co_await Parent(*this,
    // where)` waits for the last child and nothing else.
    //
    //     ./weft check 07.5      ./weft hint 07.5
    weft::todo();
    co_return;
    // exercise end
}

// Returns false if they have all ended.
bool Scope::cancel_children() {
    std::unique_lock guard(lock_);
    cancelling_ = true;
    if (unfinished_ == 0) return false;
    std::vector<Shared> children;
    for (MemberLink* link = members_.first(); link != nullptr; link = members_.after(*link)) {
        children.push_back(Shared::of(*link->child));
    }
    guard.unlock();  // a plain future ends inside its cancel, and on_end takes the lock
    for (const Shared& child : children) child->cancel();
    return true;
}

void Scope::add(FutureState& child) {
    auto* member = new Member(*this, child);
    std::unique_lock guard(lock_);
    members_.push_back(member->link);
    ++unfinished_;
    const bool too_late = cancelling_;
    guard.unlock();
    if (too_late) child.cancel();
    if (!child.add_listener(*member)) member->on_done(child);
}

void Scope::expect(int count) {
    std::unique_lock guard(lock_);
    unfinished_ += count;
    unlock_and_wake_parent(guard);
}

void Scope::decide() {
    std::unique_lock guard(lock_);
    decided_ = true;
    unlock_and_wake_parent(guard);
}

void Scope::on_end(Member& member, FutureState& child) {
    std::unique_lock guard(lock_);
    members_.remove(member.link);
    --unfinished_;
    if (decides(child)) {
        decided_ = true;
        decider_ = member.share;
    }
    unlock_and_wake_parent(guard);
}

// The first one counts, except that a value or an error says more than a cancellation does.
bool Scope::decides(const FutureState& child) const {
    const bool cancelled = child.ended_in(Ending::cancelled);
    if (decider() != nullptr && (cancelled || !decider()->ended_in(Ending::cancelled)))
        return false;
    if (rule_ == Decider::first_to_end) return true;
    return cancelled ? rule_ == Decider::first_without_value : !child.ended_in(Ending::value);
}

// The parent may destroy the scope as soon as it is woken, so that comes last.
void Scope::unlock_and_wake_parent(std::unique_lock<Lock>& guard) {
    const bool wakes = parent_ != nullptr && parent_->may_go_on();
    Parent* parent = wakes ? std::exchange(parent_, nullptr) : nullptr;
    guard.unlock();
    if (parent != nullptr) parent->wake();
}

void Scope::rethrow() const {
    if (decider() == nullptr || decider()->ended_in(Ending::value)) return;
    decider()->mark_heard();
    std::rethrow_exception(decider()->error());
}

}  // namespace weft

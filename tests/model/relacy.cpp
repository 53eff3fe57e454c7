// checker.hpp, on Relacy.

#include <array>
#include <cstring>
#include <optional>
#include <sstream>

#include "checker.hpp"

// These must come in this order, and after the standard headers.
// clang-format off
#include <relacy/base.hpp>
#include <relacy/context.hpp>
#include <relacy/context_base_impl.hpp>
#include <relacy/backoff.hpp>
#include <relacy/atomic.hpp>
#include <relacy/var.hpp>
#include <relacy/test_suite.hpp>
#include <relacy/dyn_thread.hpp>
#include <relacy/stdlib/event.hpp>
#include <relacy/stdlib/mutex.hpp>
#include <relacy/stdlib/condition_variable.hpp>
// clang-format on

// Relacy defines these inline. The other files need them too.
[[gnu::used]] void* (*const relacy_new)(std::size_t) = operator new;
[[gnu::used]] void (*const relacy_delete)(void*) = operator delete;

namespace model {

struct AtomicObject : rl::atomic<Word> {};
struct PlainObject : rl::var<int> {};
struct MutexObject : rl::mutex {};
struct ConditionObject : rl::condition_variable {};
struct ThreadObject {
    std::function<void()> body;
    rl::dyn_thread thread;
};

namespace {

void (*check_body)() = nullptr;
std::array<Site, 100> sites;  // no vector: while a check runs, Relacy owns the heap
std::size_t site_count = 0;
std::optional<Site> weakened;

rl::debug_info info(Where where = Where::current()) {
    return {"", where.file_name(), where.line()};
}

bool same_place(const Site& a, const Site& b) {
    return a.where.line() == b.where.line() && a.where.column() == b.where.column() &&
           std::strcmp(a.where.file_name(), b.where.file_name()) == 0;
}

rl::memory_order order_at(const Site& site) {
    const auto same = [&](const Site& other) { return same_place(site, other); };
    if (std::none_of(sites.begin(), sites.begin() + site_count, same))
        sites.at(site_count++) = site;
    switch (weakened && same(*weakened) ? weakened->order : site.order) {
        case std::memory_order_relaxed:
            return rl::mo_relaxed;
        case std::memory_order_consume:
        case std::memory_order_acquire:
            return rl::mo_acquire;
        case std::memory_order_release:
            return rl::mo_release;
        case std::memory_order_acq_rel:
            return rl::mo_acq_rel;
        default:
            return rl::mo_seq_cst;
    }
}

// Lives around each step at which another thread may run. Relacy picks a thread afresh at each, so
// that one seldom falls far behind; real threads do, so now and then this holds one up.
class Step {
public:
    Step() {
        if (single_threaded != 0 || rl::rand(16) != 0) return;
        for (unsigned turns = rl::rand(2U << rl::rand(7)); turns > 0; --turns) rl::ctx().sched();
    }

private:
    OwnThreadLocals own_;
};

struct Suite : rl::test_suite<Suite, 1> {
    static constexpr rl::thread_id_t dynamic_thread_count = 2;

    void thread(unsigned /*index*/) {
        single_threaded = 1;
        OwnThreadLocals::reset();
        check_body();
    }
};

// Keeps what is written to it outside Relacy's heap.
class Transcript : public std::streambuf {
public:
    Transcript() { setp(text_.data(), text_.data() + text_.size()); }
    [[nodiscard]] std::string text() const { return {pbase(), pptr()}; }

private:
    static inline std::array<char, 1 << 20> text_;
};

}  // namespace

std::string explore(const Check& check, int schedules) {
    check_body = check.body;
    Transcript transcript;
    std::ostream output(&transcript);
    std::ostream nowhere(nullptr);
    rl::test_params settings;
    settings.iteration_count = schedules;
    settings.execution_depth_limit = 100'000;
    settings.output_stream = &output;
    settings.progress_stream = &nowhere;
    return rl::simulate<Suite>(settings) ? "" : transcript.text();
}

void expect(bool holds, Where where) {
    RL_ASSERT_IMPL(holds, rl::test_result_user_assert_failed, "an expectation is false",
                   info(where));
}

std::vector<Site> sites_seen() {
    return {sites.begin(), sites.begin() + site_count};
}

void weaken(const Site& site, std::memory_order to) {
    weakened = Site{site.where, site.operation, to};
}

template <class Object>
void Handle<Object>::make() {
    object_ = new Object;
}

template <class Object>
void Handle<Object>::drop() {
    delete object_;
    object_ = nullptr;
}

template <class Object>
Object& Handle<Object>::object(Where where) const {
    RL_ASSERT_IMPL(object_ != nullptr, rl::test_result_access_to_freed_memory, "", info(where));
    return *object_;
}

template class Handle<AtomicObject>;
template class Handle<PlainObject>;
template class Handle<MutexObject>;
template class Handle<ConditionObject>;

void Atomic::start_at(Word value) {
    const OwnThreadLocals own;
    object(Where::current()).store(value, rl::mo_relaxed, info());
}

Word Atomic::load(std::memory_order order, Where where) const {
    const Step step;
    return object(where).load(order_at({where, "load", order}), info(where));
}

void Atomic::store(Word value, std::memory_order order, Where where) {
    const Step step;
    object(where).store(value, order_at({where, "store", order}), info(where));
}

Word Atomic::exchange(Word value, std::memory_order order, Where where) {
    const Step step;
    return object(where).exchange(value, order_at({where, "exchange", order}), info(where));
}

Word Atomic::fetch_add(Word value, std::memory_order order, Where where) {
    const Step step;
    return object(where).fetch_add(value, order_at({where, "fetch_add", order}), info(where));
}

bool Atomic::compare_exchange(Word& expected, Word value, bool weak, std::memory_order order,
                              Where where) {
    const Step step;
    const rl::memory_order used = order_at({where, "compare_exchange", order});
    return weak ? object(where).compare_exchange_weak(expected, value, used, info(where))
                : object(where).compare_exchange_strong(expected, value, used, info(where));
}

int Plain::get(Where where) const {
    return object(where)(info(where)).load();
}

void Plain::set(int value, Where where) {
    object(where)(info(where)).store(value);
}

void Mutex::lock() {
    const Step step;
    object(Where::current()).lock(info());
}

void Mutex::unlock() {
    const Step step;
    object(Where::current()).unlock(info());
}

void Condition::wait(Mutex& mutex, bool timed) {
    const Step step;
    rl::mutex& held = mutex.object(Where::current());
    if (timed) {
        object(Where::current()).wait_for(held, 1, info());
    } else {
        object(Where::current()).wait(held, info());
    }
}

void Condition::notify_all() {
    const Step step;
    object(Where::current()).notify_all(info());
}

void Condition::notify_one() {
    const Step step;
    object(Where::current()).notify_one(info());
}

Thread::Thread(std::function<void()> body) : object_(new ThreadObject{std::move(body)}) {
    single_threaded = 0;
    const Step step;
    const auto run = [](void* self) -> void* {
        OwnThreadLocals::reset();
        static_cast<ThreadObject*>(self)->body();
        static_cast<ThreadObject*>(self)->body = nullptr;
        return nullptr;
    };
    object_->thread.start(run, object_);
}

Thread::~Thread() {
    if (object_ == nullptr) return;
    const Step step;
    object_->thread.join();
    delete object_;
}

void yield() {
    const Step step;
    rl::yield(1, info());
}

}  // namespace model

#include <weft/channel.hpp>
#include <weft/run.hpp>

weft::Coro<> consumer(weft::Channel<int> channel) {
    while (true) {
        const std::optional<int> number = co_await channel.receive();
        if (!number) break;
        weft::print("got " + std::to_string(*number));
    }
    weft::print("done");
}

weft::Coro<> producer() {
    const weft::Channel<int> channel(1);
    const weft::Task<> task = weft::spawn(consumer(channel));
    for (int number = 1; number <= 3; ++number) {
        co_await channel.send(number);
        weft::print("sent " + std::to_string(number));
    }
    channel.close();
    co_await task;
}

int main() {
    weft::run(producer());
}

// Room for one (predict)
//
// The channel holds one message. A `send` or `receive` that need not wait does not suspend its
// task. Write down the lines that the program prints.
//
//     ./weft check 10.1      ./weft hint 10.1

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

/* Your prediction: below, write each line that it prints.

*/

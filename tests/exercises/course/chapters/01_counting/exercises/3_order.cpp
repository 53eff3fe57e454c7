#include <cstdio>

struct Noisy {
    const char* name;
    ~Noisy() { std::printf("%s ends\n", name); }
};

int main() {
    const Noisy first{"first"};
    const Noisy second{"second"};
}

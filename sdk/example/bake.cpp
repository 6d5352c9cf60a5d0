// Bakes an island and shows its progress: bake-cpp SEED
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <thread>

#include "landforge.hpp"

static int fail(const lf::Status &status) {
    std::fprintf(stderr, "%s\n", status.message().c_str());
    return 1;
}

int main(int argc, char **argv) {
    auto context = lf::Context::create();
    if (!context) return fail(context);
    auto recipe = lf::Recipe::parse("preset = 'island'\nsize = 127");
    if (!recipe) return fail(recipe);
    if (auto set = recipe->set("seed", argc > 1 ? argv[1] : "1"); !set) return fail(set);

    auto bake = lf::Bake::start(*context, *recipe);
    if (!bake) return fail(bake);
    for (auto now = bake->progress(); !now->finished; now = bake->progress()) {
        std::fprintf(stderr, "%3.0f%%\r", 100 * now->fraction);
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    auto world = bake->wait();
    if (!world) return fail(world);
    std::printf("%016" PRIx64 ": %zu heights\n", world->info()->hash, world->heights().size());
}

// Bakes at once, queries from many threads, and rounds of create, bake, cancel and destroy: threads ROUNDS
#include <chrono>
#include <filesystem>
#include <iterator>
#include <thread>
#include <vector>

#include "support.hpp"

template <class Work>
static void on_threads(int count, Work work) {
    std::vector<std::thread> threads;
    threads.reserve(count);
    for (int number = 0; number < count; ++number) {
        threads.emplace_back(work, number);
    }
    for (std::thread &thread : threads) {
        thread.join();
    }
}

// 0 where the system does not list them.
static long thread_count() {
    std::error_code error;
    return std::distance(std::filesystem::directory_iterator("/proc/self/task", error), {});
}

// The kernel lists a joined thread for a moment longer.
static bool threads_fall_to(long count) {
    for (int tries = 0; thread_count() > count && tries < 1000; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return thread_count() == count;
}

static lf::World bakes_at_once_agree(const lf::Recipe &recipe) {
    const auto shared = must(lf::Context::create(2));
    lf::World worlds[3];
    on_threads(3, [&](int number) {
        worlds[number] = must(number < 2 ? lf::bake(shared, recipe) : lf::bake(must(lf::Context::create(1)), recipe));
    });
    EXPECT(worlds[0].info()->hash == worlds[1].info()->hash && worlds[0].info()->hash == worlds[2].info()->hash);
    return std::move(worlds[0]);
}

// The first queries build the world's indexes, so the threads race for that too.
static void queries_at_once_agree(const lf::World &world) {
    constexpr int THREADS = 8;
    double sums[THREADS] = {};
    on_threads(THREADS, [&](int number) {
        for (int step = 0; step < 50; ++step) {
            const LfPoint at{200.0 * step, 1000};
            const LfRay down{{at.x_m, at.y_m, 9000}, {at.x_m, at.y_m, -9000}};
            LfGround ground{};
            LfRayHit hit{};
            LfNearestRiver river{};
            EXPECT(world.sample_ground(&at, &ground, 1) && world.cast_rays(&down, &hit, 1) && hit.hit);
            EXPECT(world.nearest_rivers(&at, &river, 1) && world.surface_mesh(8, 0, 0, 1));
            EXPECT(world.layer(1000 + number).message().find(std::to_string(1000 + number)) != std::string::npos);
            sums[number] += ground.height_m + hit.position_m[2] + river.distance_m;
        }
    });
    for (const double sum : sums) {
        EXPECT(sum == sums[0]);
    }
}

static lf::Recipe window(int number) {
    return must(lf::Recipe::parse("extent_km = 2\ncell_m = 4\nsize = 32\nwindow_m = [" + std::to_string(300 * number) +
                                  ", 900]"));
}

// Whatever the other threads ask for, cancel or make the context forget, a window is the one that it is alone.
static void windows_at_once_agree() {
    constexpr int THREADS = 4;
    const auto alone = must(lf::Context::create(1));
    uint64_t hashes[THREADS] = {};
    for (int number = 0; number < THREADS; ++number) {
        hashes[number] = must(lf::bake(alone, window(number))).info()->hash;
        EXPECT(number == 0 || hashes[number] != hashes[number - 1]);
    }
    const auto shared = must(lf::Context::create(2));
    on_threads(THREADS, [&](int number) {
        for (int round = 0; round < THREADS; ++round) {
            const int wanted = (number + round) % THREADS;
            const auto dropped = must(lf::Bake::start(shared, window(number)));
            const auto kept = must(lf::Bake::start(shared, window(wanted)));
            EXPECT(dropped.cancel());
            const auto late = dropped.wait();
            EXPECT(late ? late->info()->hash == hashes[number] : late.code() == LF_STATUS_CANCELLED);
            EXPECT(must(kept.wait()).info()->hash == hashes[wanted]);
            if (number == 0 && round == 1) {
                EXPECT(shared.limit_cache(0) && shared.limit_cache(uint64_t{1} << 28));
            }
        }
    });
}

// The bake takes thousands of times as long as the rest.
static void loading_does_not_wait_for_a_bake(const lf::World &world) {
    const auto context = must(lf::Context::create(1));
    const auto bake = must(lf::Bake::start(context, must(lf::Recipe::parse("extent_km = 100\nsize = 2017"))));
    while (bake.progress()->fraction == 0) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    const auto loaded = must(lf::World::from_bytes(context, must(world.to_bytes(context)).bytes()));
    EXPECT(loaded.info()->hash == world.info()->hash && context.limit_cache(0) && !bake.progress()->finished);
}

static void cancel_round(int round) {
    auto context = must(lf::Context::create(1 + round % 3));
    auto bake = must(lf::Bake::start(context, must(lf::Recipe::parse("size = 2017"))));
    if (round % 2 == 0) {
        context = {};
    }
    // Most rounds stop at once, and every hundredth somewhere deeper in the bake.
    const float depth = round % 100 == 99 ? 0.03F * static_cast<float>(round / 100 % 10) : -1;
    while (bake.progress()->fraction <= depth) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    if (round % 5 != 0) {
        EXPECT(bake.cancel() && bake.wait().code() == LF_STATUS_CANCELLED && bake.progress()->finished);
    }
}

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    const long threads_before = thread_count();
    const lf::World world = bakes_at_once_agree(must(lf::Recipe::parse("size = '127x15'")));
    queries_at_once_agree(world);
    loading_does_not_wait_for_a_bake(world);
    windows_at_once_agree();
    for (int round = 0; round < std::stoi(argv[1]); ++round) {
        cancel_round(round);
    }
    EXPECT(threads_fall_to(threads_before));
}

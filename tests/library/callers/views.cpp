// What the C++ wrapper gives, against each other and against the files of the same world. It prints the rivers, lakes
// and boundaries as JSON and writes the folder "out", for the Rust side to compare.
#include <algorithm>
#include <cmath>

#include "support.hpp"

static void grids_agree_with_queries(const lf::World &world) {
    const LfWorldInfo info = must(world.info());
    const auto codes = world.heights();
    const auto height_m = [&](uint16_t code) {
        return (info.location_cm[2] + (code - 32768) * info.scale[2] / 128) / 100;
    };
    EXPECT(codes.size() == size_t{info.width} * info.height);
    EXPECT(height_m(*std::max_element(codes.begin(), codes.end())) == info.max_m);

    for (const size_t vertex : {size_t{0}, size_t{5} + 90 * size_t{info.width}, codes.size() - 1}) {
        const size_t row = vertex / info.width;
        const LfPoint at{static_cast<double>(vertex % info.width) * info.cell_m,
                         static_cast<double>(row) * info.cell_m};
        LfGround ground{};
        EXPECT(world.sample_ground(&at, &ground, 1));
        EXPECT(std::abs(ground.height_m - height_m(codes[vertex])) < 1e-3 && ground.biome == world.biomes()[vertex]);
        int weight = 0;
        for (size_t layer = 0; layer < info.layer_count; ++layer) {
            weight += must(world.layer(layer)).weights[vertex];
        }
        float value = 0;
        EXPECT(weight == 255 && world.sample_mask(0, &at, &value, 1));
        EXPECT(std::lround(255 * value) == must(world.mask(0)).values[vertex]);
    }
    EXPECT(must(must(world.collision_mesh(4, 0, 0)).view()).triangle_count == 32);
}

// Two survey tiles of a slope that lies wholly under 0 m.
static void tiles_with_no_sea_level_are_one_dry_land(const lf::Context &context) {
    auto recipe = must(lf::Recipe::parse("size = 64\nwater = { rivers = 0, lakes = false }\natlas.enabled = false"));
    const auto add = [&](const char *key, const char *path, const std::string &rest) {
        const std::string text = "ncols 2 nrows 4 cellsize 100 yllcorner 0 " + rest;
        EXPECT(recipe.add_file(path, std::vector<uint8_t>(text.begin(), text.end())) && recipe.set(key, path));
    };
    add("heightmap.file", "west.asc", "xllcorner 0 -40 -30 -40 -30 -40 -30 -40 -30");
    add("heightmap.more_files.0", "east.asc", "xllcorner 200 -20 -10 -20 -10 -20 -10 -20 -10");
    EXPECT(must(recipe.inspect_heightmap(context)).width == 4);
    EXPECT(must(lf::file_goes_with("west.asc", "west.asc.aux.xml")) &&
           !must(lf::file_goes_with("west.asc", "east.prj")));

    for (const bool has_sea : {true, false}) {
        EXPECT(recipe.set("heightmap.sea_level_m", has_sea ? "0" : "none"));
        const auto baked = must(lf::bake(context, recipe));
        const auto world = must(lf::World::from_bytes(context, must(baked.to_bytes(context)).bytes()));
        const LfPoint middle{150, 150};
        LfGround ground{};
        EXPECT(world.sample_ground(&middle, &ground, 1) && std::abs(ground.height_m + 25) < 0.1);
        EXPECT(world.info()->has_sea == has_sea && std::abs(ground.water_depth_m - (has_sea ? 25 : 0)) < 0.1);
        EXPECT(must(must(world.sea_mesh(0)).view()).triangle_count == (has_sea ? 2 : 0));
    }
}

static void copies_are_the_same_world(const lf::Context &context, const lf::World &world) {
    const uint64_t hash = world.info()->hash;
    EXPECT(world.write_folder(context, "out"));
    EXPECT(must(lf::World::read_folder(context, "out")).info()->hash == hash);
    const auto stored = must(lf::World::from_bytes(context, must(world.to_bytes(context)).bytes()));

    auto recipe = must(lf::Recipe::parse(must(must(world.recipe()).to_toml()).text()));
    EXPECT(must(must(lf::Bake::start_repaint(context, stored, recipe)).wait()).info()->hash == hash);
    EXPECT(recipe.set("layers", "[{ name = 'Red', color = '#ff0000' }]"));
    EXPECT(must(recipe.json("layers.0.name")).text() == "\"Red\"");
    const auto red = must(must(lf::Bake::start_repaint(context, stored, recipe)).wait());
    EXPECT(lf::view(red.layer(0)->name) == "Red" && red.layer(0)->color[0] == 255 && !red.layer(1));

    const lf::Picture map = must(red.picture(context, LF_PICTURE_MAP, 4096));
    EXPECT(map.width == 127 && map.pixels.bytes().size() == size_t{4} * 127 * 127);
    long red_over_blue = 0;
    for (size_t pixel = 0; pixel < map.pixels.bytes().size(); pixel += 4) {
        red_over_blue += map.pixels.bytes()[pixel + 2] - map.pixels.bytes()[pixel];
    }
    EXPECT(red_over_blue > 0);

    EXPECT(recipe.pin_height_range(-5000, 3000));
    const LfWorldInfo pinned = must(must(lf::bake(context, recipe)).info());
    EXPECT(std::abs(pinned.location_cm[2] + 5000) < 1e-6 && std::abs(pinned.scale[2] - 3000) < 1e-9);
}

static void failures_carry_their_sentence(const lf::Context &context) {
    auto misspelt = lf::Recipe::parse("sead = 1");
    const auto baked = lf::bake(context, *misspelt);
    EXPECT(misspelt.code() == LF_STATUS_INVALID_INPUT &&
           misspelt.message().find("nearest is seed") != std::string::npos);
    EXPECT(baked.code() == LF_STATUS_INVALID_ARGUMENT && baked->heights().size() == 0);
    EXPECT(lf::Recipe::load("missing.toml").code() == LF_STATUS_IO);
    EXPECT(lf::check_version() && lf_check_version(LF_API_VERSION + 1) == LF_STATUS_VERSION_MISMATCH);
}

static void rare_things_come_through(const lf::Context &context) {
    const lf::World world = rare_world(context);
    EXPECT(world.info()->origin_m[1] == 400 && world.info()->basin_count == 1);
    EXPECT(must(world.basin_outline(0)).at(1).y_m == 4);
    EXPECT(world.river(0)->from == LF_NONE && world.river(1)->from == 0 && world.river(1)->uid == 2);
    EXPECT(world.river(1)->ends_in == LF_ENDS_IN_SINK && world.river(1)->into == LF_NONE);
    const lf::Atlas atlas = world.atlas();
    EXPECT(atlas.settlement(2)->uid == 3 && atlas.road(1)->uid == 2 && atlas.peak(0)->uid == 1);
    EXPECT(must(atlas.road_tunnels(0)).at(0).last_point == 3);
    const auto points = must(atlas.road_points(0));
    EXPECT(std::abs(points[1].height_m + points[3].height_m - 2 * points[2].height_m) < 1e-9);
    EXPECT(world.write_folder(context, "rare"));
}

static void text_reads_only_an_allowed_folder(const lf::Context &context) {
    auto recipe = must(lf::Recipe::parse("size = 15\nsketch.uplift = 'out/masks/flow.png'"));
    EXPECT(lf::bake(context, recipe).code() == LF_STATUS_INVALID_INPUT);
    EXPECT(recipe.allow_folder(".") && lf::bake(context, recipe));
    EXPECT(recipe.allow_folder("rare") && recipe.set("sketch.uplift", "../out/masks/flow.png"));
    EXPECT(lf::bake(context, recipe).message().find("outside the folder") != std::string::npos);

    auto of_stored = must(rare_world(context).recipe());
    EXPECT(of_stored.set("sketch.uplift", "out/masks/flow.png"));
    EXPECT(lf::bake(context, of_stored).message().find("no folder is allowed") != std::string::npos);
}

static void an_edited_folder_needs_consent(const lf::Context &context, const lf::World &world) {
    std::FILE *recipe = std::fopen("out/recipe.toml", "a");
    EXPECT(recipe != nullptr && std::fputs("# Mine\n", recipe) >= 0 && std::fclose(recipe) == 0);
    EXPECT(world.write_folder(context, "out").code() == LF_STATUS_NEEDS_CONSENT);
    EXPECT(world.replace_folder(context, "out") && world.write_folder(context, "out"));
}

static void an_order_decides_what_is_exported(const lf::Context &context, const lf::World &world) {
    auto order = lf::blank<LfExport>();
    order.kinds = LF_EXPORT_GEOTIFF | LF_EXPORT_GLTF;
    order.max_triangles = 2;
    const lf::Buffer report = must(world.export_files(context, "chosen", &order));
    EXPECT(report.text().find(R"({"files":["height.tif","terrain.glb"],"mesh":{"triangles":2,)") == 0);
    order.kinds = LF_EXPORT_SCATTER;
    order.scatter_layers = 1U << 31U;
    EXPECT(world.export_files(context, "chosen", &order).code() == LF_STATUS_INVALID_ARGUMENT);
    EXPECT(world.export_files(context, "exported"));
}

int main() {
    const auto context = must(lf::Context::create());
    const lf::World world = furnished_world(context);
    grids_agree_with_queries(world);
    copies_are_the_same_world(context, world);
    tiles_with_no_sea_level_are_one_dry_land(context);
    failures_carry_their_sentence(context);
    rare_things_come_through(context);
    an_edited_folder_needs_consent(context, world);
    text_reads_only_an_allowed_folder(context);
    an_order_decides_what_is_exported(context, world);

    const LfRiverPoint mouth = must(world.river_points(0)).back();
    const LfPoint shore = must(world.lake_outline(0)).front();
    const LfBoundaryPoint contact = must(world.boundary_points(0)).front();
    std::printf(R"({"water.json/rivers/0/points/%zu/0": %.9g, "water.json/rivers/0/points/%zu/3": %.9g,)",
                world.river(0)->point_count - 1, mouth.x_m, world.river(0)->point_count - 1, mouth.width_m);
    std::printf(R"("water.json/lakes/0/level_m": %.9g, "water.json/lakes/0/outline/0/1": %.9g,)",
                world.lake(0)->level_m, shore.y_m);
    std::printf(R"("plates.json/boundaries/0/vertices/0/kind": %u, "plates.json/boundaries/0/vertices/0/ny": %.9g,)",
                contact.kind, contact.normal_y);
    std::printf(R"("plates.json/boundaries/0/length_m": %.12g, "plates.json/plates/1/pole_x_m": %.12g})",
                world.boundary(0)->length_m, world.plate(1)->pole_x_m);
}

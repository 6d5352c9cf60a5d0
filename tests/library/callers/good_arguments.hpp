// Arguments that each function accepts, for bad_arguments.cpp to spoil one at a time. A new function whose arguments
// the rules here do not suit fails that test until it has its own.
#pragma once

#include <map>
#include <vector>

#include "support.hpp"

using Bytes = std::vector<uint8_t>;

inline Bytes copy_of(const lf::Buffer &buffer) { return {buffer.bytes().begin(), buffer.bytes().end()}; }

inline const lf::Context &good_context() {
    static const auto context = must(lf::Context::create(2));
    return context;
}

inline const lf::World &good_world() {
    static const lf::World world = furnished_world(good_context());
    return world;
}

template <class T>
T from(LfStatus (*fill_in)(T *)) {
    T value = lf::blank<T>();
    EXPECT(fill_in(&value) == LF_STATUS_OK);
    return value;
}

// Plain values.
template <class T>
T good() {
    return lf::blank<T>();
}
template <>
inline LfScatterRule good() {
    return from(lf_scatter_rule_default);
}
template <>
inline LfSiteRule good() {
    return from(lf_site_rule_default);
}
template <>
inline LfViewpoint good() {
    auto viewpoint = from(lf_viewpoint_default);
    viewpoint.width_px = viewpoint.height_px = 16;
    return viewpoint;
}
template <>
inline LfExport good() {
    auto order = lf::blank<LfExport>();
    order.kinds = LF_EXPORT_SLOPE | LF_EXPORT_GLTF;
    return order;
}
template <>
inline LfSpace good() {
    return from(lf_space_wgs84);
}
template <>
inline LfFrame good() {
    return from(lf_frame_default);
}
template <>
inline LfVector good() {
    return {10, 20, 30};
}
template <>
inline LfMatrix good() {
    return {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
}
template <>
inline LfRay good() {
    return {{100, 100, 9000}, {900, 900, -9000}};
}
template <>
inline LfLabel good() {
    return {{0, 0}, {40, 10}, 0};
}
template <>
inline LfIcon good() {
    auto icon = lf::blank<LfIcon>();
    icon.flags = LF_ICON_VISIBLE | LF_ICON_ON_SCREEN;
    return icon;
}
template <>
inline LfCamera good() {
    auto camera = lf::blank<LfCamera>();
    camera.viewport_px[0] = camera.viewport_px[1] = 800;
    camera.position = {-1000, 0, 0};
    camera.forward = {1, 0, 0};
    camera.right = {0, 1, 0};
    camera.up = {0, 0, 1};
    camera.horizontal_fov_rad = camera.near_distance = 1;
    return camera;
}

template <>
inline LfChunk good() {
    return {1, 0, 0, 0, 0, {0, 0}, {1000, 1000}};
}
template <>
inline LfViewer good() {
    return {{10, 10}, {1, 1}, 2, 50, 20};
}

inline lf::Recipe streamed_recipe() { return must(lf::Recipe::parse("extent_km = 1\ncell_m = 8\nsize = 64")); }

// Handles, each new and the caller's.
template <class T>
T *good_handle();
template <>
inline LfContext *good_handle() {
    return must(lf::Context::create(2)).release();
}
template <>
inline LfTracker *good_handle() {
    LfTracker *tracker = must(lf::Tracker::create()).release();
    const auto space = good<LfSpace>();
    const auto camera = good<LfCamera>();
    const auto frame = good<LfFrame>();
    const LfContact contacts[2] = {};
    LfIcon icons[2];
    EXPECT(lf_tracker_frame(tracker, &space, &camera, &frame, contacts, icons, 2) == LF_STATUS_OK);
    return tracker;
}
template <>
inline LfBuffer *good_handle() {
    return must(lf::Recipe::schema()).release();
}
template <>
inline LfMesh *good_handle() {
    return must(good_world().collision_mesh(4, 0, 0)).release();
}
template <>
inline LfScatter *good_handle() {
    return must(good_world().scatter(good<LfScatterRule>(), 0, 0, 100, 100)).release();
}
template <>
inline LfWorld *good_handle() {
    return must(lf::World::from_bytes(good_context(), must(good_world().to_bytes(good_context())).bytes())).release();
}
template <>
inline LfBake *good_handle() {
    return must(lf::Bake::start_repaint(good_context(), good_world(), must(good_world().recipe()))).release();
}
template <>
inline LfRecipe *good_handle() {
    auto recipe = must(lf::Recipe::create());
    EXPECT(recipe.set_image("heightmap.file", LF_PIXELS_U8, 8, Bytes(64, 9)));
    return recipe.release();
}
template <>
inline LfEconomy *good_handle() {
    auto economy = must(lf::Economy::create(good_world(), 1));
    EXPECT(economy.advance(2000));
    return economy.release();
}

template <>
inline LfStream *good_handle() {
    auto stream = must(lf::Stream::start(streamed_recipe(), 1, 64));
    LfChunk chunk{};
    EXPECT(stream.wait_at({0, 0}, chunk));
    return stream.release();
}

template <class T>
T *good_handle_for(const std::string &function) {
    if constexpr (std::is_same_v<T, LfRecipe>) {
        if (function == "lf_stream_start") {
            return streamed_recipe().release();
        }
    }
    if constexpr (std::is_same_v<T, LfWorld>) {
        if (function.find("_basin") != std::string::npos) {
            return rare_world(good_context()).release();
        }
    }
    return good_handle<T>();
}

// By "function.parameter", or by the parameter alone.
template <class T>
T look_up(const std::map<std::string, T> &table, const std::string &function, const std::string &name, T otherwise) {
    auto found = table.find(function + "." + name);
    found = found != table.end() ? found : table.find(name);
    return found != table.end() ? found->second : otherwise;
}

inline std::string good_text(const std::string &function, const std::string &name) {
    static const std::map<std::string, std::string> table = {
        {"preset", "island"},
        {"key", "seed"},
        {"value", "2"},
        {"edits", "[{kind = 'smooth', points_m = [[9, 9]], radius_m = 5}]"},
        {"path", "out"},
        {"folder", "."},
        {"lf_recipe_load.path", "out/recipe.toml"},
        {"lf_recipe_set_image.key", "sketch.land"},
    };
    return look_up<std::string>(table, function, name, "");
}

// The contents of a function's array of bytes, which also give its `size`.
inline Bytes good_bytes(const std::string &function) {
    static const std::map<std::string, Bytes> table = {
        {"lf_recipe_parse", copy_of(must(must(good_world().recipe()).to_toml()))},
        {"lf_world_from_bytes", copy_of(must(good_world().to_bytes(good_context())))},
        {"lf_economy_from_bytes", copy_of(must(lf::Economy(good_handle<LfEconomy>()).to_bytes()))},
        {"lf_economy_land_use_texture",
         copy_of(must(good_world().atlas().texture(good_context(), LF_TEXTURE_LAND_USE, 16)).pixels)},
        {"lf_icons_draw_sheet", Bytes(size_t{16} * 16 * 4 * LF_ICON_SHEET_CELLS)},
    };
    return look_up(table, "", function, Bytes(size_t{16} * 16 * 4));
}

inline double farmable_region() {
    lf::Economy economy(good_handle<LfEconomy>());
    size_t region = 0;
    while (!economy.order(LF_ORDER_FOUND_FARM, region, 0.125)) {
        EXPECT(good_world().atlas().region(++region));
    }
    return static_cast<double>(region);
}

// Arrays have this many items.
constexpr size_t CAPACITY = 1024;

inline double good_number(const std::string &function, const std::string &name, double otherwise) {
    static const std::map<std::string, double> table = {
        {"api_version", LF_API_VERSION},
        {"threads", 1},
        {"count", 2},
        {"keep_out_count", 2},
        {"line_count", 2},
        {"capacity", CAPACITY},
        {"width", 16},
        {"height", 16},
        {"max_side", 16},
        {"cell_px", 16},
        {"cells", 4},
        {"max_tests", 4},
        {"max_chunks", 64},
        {"west_m", 0},
        {"north_m", 0},
        {"east_m", 100},
        {"south_m", 100},
        {"lf_recipe_set_image.format", LF_PIXELS_U8},
        {"lf_world_find_sites.capacity", 2},
        {"lf_economy_event.number", static_cast<double>(lf::Economy(good_handle<LfEconomy>()).info()->first_event)},
        {"lf_economy_order.region", farmable_region()},
    };
    return name == "size" ? static_cast<double>(good_bytes(function).size())
                          : look_up(table, function, name, otherwise);
}

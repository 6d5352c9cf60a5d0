// Copyright The Landforge contributors. SPDX-License-Identifier: MIT OR Apache-2.0
//
// C++17 owners for the handles of landforge.h, whose comments say what each call does. Nothing here throws: a call
// gives a Status or a Result. For the functions on plain structs, which need no owner, write lf::Status(lf_...(...)).

#ifndef LANDFORGE_HPP
#define LANDFORGE_HPP

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "landforge.h"

namespace lf {

// How a call ended. It copies a failure's sentence, so make it on the thread of the call, straight after.
class [[nodiscard]] Status {
public:
    Status(LfStatus code) : code_(code), message_(code == LF_STATUS_OK ? "" : lf_last_error()) {}

    explicit operator bool() const { return code_ == LF_STATUS_OK; }
    LfStatus code() const { return code_; }
    const std::string &message() const { return message_; }

private:
    LfStatus code_;
    std::string message_;
};

// A status and a value. After a failure the value is empty or zero, and safe to use: calls on an empty owner fail.
template <class T>
class [[nodiscard]] Result : public Status {
public:
    Result(Status status, T value) : Status(std::move(status)), value_(*this ? std::move(value) : T{}) {}

    T &operator*() & { return value_; }
    const T &operator*() const & { return value_; }
    T operator*() && { return std::move(value_); }
    T *operator->() { return &value_; }
    const T *operator->() const { return &value_; }

private:
    T value_;
};

// Values that something else owns.
template <class T>
class Span {
public:
    Span() = default;
    Span(T *data, size_t size) : data_(data), size_(size) {}
    template <class Values,
              std::enable_if_t<std::is_convertible_v<decltype(std::declval<Values &>().data()), T *>, int> = 0>
    Span(Values &&values) : data_(values.data()), size_(values.size()) {}

    T *data() const { return data_; }
    size_t size() const { return size_; }
    T *begin() const { return data_; }
    T *end() const { return data_ + size_; }
    T &operator[](size_t index) const { return data_[index]; }

private:
    T *data_ = nullptr;
    size_t size_ = 0;
};

inline std::string_view view(LfText text) { return {text.data, text.length}; }

namespace detail {

template <class T, class = void>
inline constexpr bool has_size = false;
template <class T>
inline constexpr bool has_size<T, std::void_t<decltype(T::struct_size)>> = true;

}  // namespace detail

// Zeroes, with struct_size set if there is one.
template <class T>
T blank() {
    T value{};
    if constexpr (detail::has_size<T>) {
        value.struct_size = sizeof(T);
    }
    return value;
}

namespace detail {

// Calls a function whose last argument is its output.
template <class T, class Function, class... Arguments>
Result<T> ask(Function function, Arguments... arguments) {
    T value = blank<T>();
    Status status = function(arguments..., &value);
    return {std::move(status), value};
}

template <class Function, class... Arguments>
Result<std::string_view> ask_text(Function function, Arguments... arguments) {
    Result<LfText> text = ask<LfText>(function, arguments...);
    return {text, view(*text)};
}

// Calls a function whose last argument is a new handle.
template <class Owner, class Function, class... Arguments>
Result<Owner> make(Function function, Arguments... arguments) {
    auto handle = ask<typename Owner::Handle *>(function, arguments...);
    return {handle, Owner(*handle)};
}

// Calls a function that ends with an array and its length.
template <class T, class Function, class... Arguments>
Result<std::vector<T>> fill(size_t count, Function function, Arguments... arguments) {
    std::vector<T> values(count);
    Status status = function(arguments..., values.data(), count);
    return {std::move(status), std::move(values)};
}

// Calls a function that ends with an array, its capacity, and how much of it was used.
template <class T, class Function, class... Arguments>
Result<std::vector<T>> find(size_t capacity, Function function, Arguments... arguments) {
    std::vector<T> values(capacity);
    Result<size_t> found = ask<size_t>(function, arguments..., values.data(), capacity);
    values.resize(*found);
    return {found, std::move(values)};
}

template <class T, void (*Destroy)(T *)>
class Owner {
public:
    using Handle = T;

    Owner() = default;
    // Takes over a handle from the C API.
    explicit Owner(T *handle) : handle_(handle) {}

    T *get() { return handle_.get(); }
    const T *get() const { return handle_.get(); }
    T *release() { return handle_.release(); }

private:
    struct Deleter {
        void operator()(T *handle) const { Destroy(handle); }
    };
    std::unique_ptr<T, Deleter> handle_;
};

}  // namespace detail

inline Status check_version() { return lf_check_version(LF_API_VERSION); }

inline Result<bool> file_goes_with(const char *name, const char *other) {
    bool goes_with = false;
    Status status = lf_file_goes_with(name, other, &goes_with);
    return {std::move(status), goes_with};
}

class Buffer : public detail::Owner<LfBuffer, lf_buffer_destroy> {
public:
    using Owner::Owner;

    Span<const uint8_t> bytes() const {
        const uint8_t *data = nullptr;
        size_t size = 0;
        return get() != nullptr && lf_buffer_view(get(), &data, &size) == LF_STATUS_OK ? Span<const uint8_t>(data, size)
                                                                                       : Span<const uint8_t>();
    }
    std::string_view text() const { return {reinterpret_cast<const char *>(bytes().data()), bytes().size()}; }
};

// Four bytes a pixel: blue, green, red, alpha.
struct Picture {
    uint32_t width = 0;
    uint32_t height = 0;
    Buffer pixels;
};

class Context : public detail::Owner<LfContext, lf_context_destroy> {
public:
    using Owner::Owner;

    static Result<Context> create(uint32_t threads = 0, uint32_t flags = 0) {
        return detail::make<Context>(lf_context_create, threads, flags);
    }

    Status limit_cache(uint64_t bytes) const { return lf_context_limit_cache(get(), bytes); }
};

class Recipe : public detail::Owner<LfRecipe, lf_recipe_destroy> {
public:
    using Owner::Owner;

    static Result<Recipe> create(const char *preset = nullptr) {
        return detail::make<Recipe>(lf_recipe_create, preset);
    }
    static Result<Recipe> parse(std::string_view toml) {
        return detail::make<Recipe>(lf_recipe_parse, reinterpret_cast<const uint8_t *>(toml.data()), toml.size());
    }
    static Result<Recipe> load(const char *path) { return detail::make<Recipe>(lf_recipe_load, path); }
    static Result<Buffer> schema() { return detail::make<Buffer>(lf_recipe_schema); }

    Status set(const char *key, const char *value) { return lf_recipe_set(get(), key, value); }
    Result<Buffer> json(const char *key = "") const { return detail::make<Buffer>(lf_recipe_get, get(), key); }
    Result<Buffer> to_toml() const { return detail::make<Buffer>(lf_recipe_to_toml, get()); }
    Status pin_height_range(double location_z_cm, double scale_z) {
        return lf_recipe_pin_height_range(get(), location_z_cm, scale_z);
    }
    Status add_file(const char *path, Span<const uint8_t> bytes) {
        return lf_recipe_add_file(get(), path, bytes.data(), bytes.size());
    }
    Status set_image(const char *key, uint32_t format, uint32_t width, Span<const uint8_t> pixels) {
        return lf_recipe_set_image(get(), key, format, width, pixels.data(), pixels.size());
    }
    Status allow_folder(const char *folder) { return lf_recipe_allow_folder(get(), folder); }
    Status forbid_disk() { return lf_recipe_forbid_disk(get()); }
    Result<LfHeightmapInfo> inspect_heightmap(const Context &context, Buffer *report = nullptr) const {
        auto info = blank<LfHeightmapInfo>();
        LfBuffer *text = nullptr;
        Status status = lf_recipe_inspect_heightmap(get(), context.get(), &info, report != nullptr ? &text : nullptr);
        if (report != nullptr) {
            *report = Buffer(text);
        }
        return {std::move(status), info};
    }
};

class Mesh : public detail::Owner<LfMesh, lf_mesh_destroy> {
public:
    using Owner::Owner;

    Result<LfMeshView> view() const { return detail::ask<LfMeshView>(lf_mesh_view, get()); }
};

class Scatter : public detail::Owner<LfScatter, lf_scatter_destroy> {
public:
    using Owner::Owner;

    Span<const LfScatterPoint> points() const {
        const LfScatterPoint *data = nullptr;
        const size_t count = *detail::ask<size_t>(lf_scatter_view, get(), &data);
        return {data, count};
    }
};

// A view of a world's regions, settlements, roads and names. It lasts as long as the world.
class Atlas {
public:
    explicit Atlas(const LfWorld *world) : world_(world) {}

    Result<LfAtlasInfo> info() const { return detail::ask<LfAtlasInfo>(lf_atlas_info, world_); }
    Result<LfSettlement> settlement(size_t index) const {
        return detail::ask<LfSettlement>(lf_atlas_settlement, world_, index);
    }
    Result<LfRoad> road(size_t index) const { return detail::ask<LfRoad>(lf_atlas_road, world_, index); }
    Result<std::vector<LfRoadPoint>> road_points(size_t index) const {
        return detail::fill<LfRoadPoint>(road(index)->point_count, lf_atlas_road_points, world_, index);
    }
    Result<std::vector<LfBridge>> road_bridges(size_t index) const {
        return detail::fill<LfBridge>(road(index)->bridge_count, lf_atlas_road_bridges, world_, index);
    }
    Result<std::vector<LfTunnel>> road_tunnels(size_t index) const {
        return detail::fill<LfTunnel>(road(index)->tunnel_count, lf_atlas_road_tunnels, world_, index);
    }
    Result<LfPeak> peak(size_t index) const { return detail::ask<LfPeak>(lf_atlas_peak, world_, index); }
    Result<std::string_view> river_name(size_t index) const {
        return detail::ask_text(lf_atlas_river_name, world_, index);
    }
    Result<std::string_view> lake_name(size_t index) const {
        return detail::ask_text(lf_atlas_lake_name, world_, index);
    }
    Result<LfRegion> region(size_t index) const { return detail::ask<LfRegion>(lf_atlas_region, world_, index); }
    Result<std::vector<LfPoint>> region_outline(size_t index) const {
        return detail::fill<LfPoint>(region(index)->point_count, lf_atlas_region_outline, world_, index);
    }
    Result<std::vector<LfNeighbour>> region_neighbours(size_t index) const {
        return detail::fill<LfNeighbour>(region(index)->neighbour_count, lf_atlas_region_neighbours, world_, index);
    }
    Result<uint32_t> region_at(double x_m, double y_m) const {
        return detail::ask<uint32_t>(lf_atlas_region_at, world_, x_m, y_m);
    }
    Result<std::vector<uint32_t>> path(size_t from, size_t to, uint32_t travel) const {
        return detail::find<uint32_t>(info()->region_count, lf_atlas_path, world_, from, to, travel);
    }
    Status overlay(const Context &context, uint32_t kind, uint32_t width, uint32_t height, Span<uint8_t> pixels) const {
        return lf_atlas_overlay(world_, context.get(), kind, width, height, pixels.data(), pixels.size());
    }
    Result<Picture> texture(const Context &context, uint32_t kind, uint32_t max_side) const {
        Picture drawn;
        auto pixels =
            detail::make<Buffer>(lf_atlas_texture, world_, context.get(), kind, max_side, &drawn.width, &drawn.height);
        drawn.pixels = std::move(*pixels);
        return {std::move(pixels), std::move(drawn)};
    }

private:
    const LfWorld *world_;
};

class World : public detail::Owner<LfWorld, lf_world_destroy> {
public:
    using Owner::Owner;

    static Result<World> from_bytes(const Context &context, Span<const uint8_t> bytes) {
        return detail::make<World>(lf_world_from_bytes, context.get(), bytes.data(), bytes.size());
    }
    static Result<World> read_folder(const Context &context, const char *path) {
        return detail::make<World>(lf_world_read_folder, context.get(), path);
    }
    Result<Buffer> to_bytes(const Context &context, uint32_t channels = LF_CHANNEL_ALL) const {
        return detail::make<Buffer>(lf_world_to_bytes, get(), context.get(), channels);
    }
    Status write_folder(const Context &context, const char *path, const LfFolderOptions *options = nullptr) const {
        return lf_world_write_folder(get(), context.get(), path, options);
    }
    Result<Buffer> export_files(const Context &context, const char *path, const LfExport *order = nullptr) const {
        return detail::make<Buffer>(lf_world_export, get(), context.get(), path, order);
    }
    // As write_folder, with LF_FOLDER_REPLACE.
    Status replace_folder(const Context &context, const char *path,
                          LfFolderOptions options = blank<LfFolderOptions>()) const {
        options.flags |= LF_FOLDER_REPLACE;
        return write_folder(context, path, &options);
    }
    Result<Picture> picture(const Context &context, uint32_t kind, uint32_t max_side) const {
        Picture drawn;
        auto pixels =
            detail::make<Buffer>(lf_world_picture, get(), context.get(), kind, max_side, &drawn.width, &drawn.height);
        drawn.pixels = std::move(*pixels);
        return {std::move(pixels), std::move(drawn)};
    }
    Result<Picture> view(const Context &context, const LfViewpoint &viewpoint) const {
        auto pixels = detail::make<Buffer>(lf_world_view, get(), context.get(), &viewpoint);
        Picture drawn{viewpoint.width_px, viewpoint.height_px, std::move(*pixels)};
        return {std::move(pixels), std::move(drawn)};
    }

    Result<LfWorldInfo> info() const { return detail::ask<LfWorldInfo>(lf_world_info, get()); }
    Result<Recipe> recipe() const { return detail::make<Recipe>(lf_world_recipe, get()); }
    Result<std::string_view> warning(size_t index) const { return detail::ask_text(lf_world_warning, get(), index); }
    Span<const uint16_t> heights() const {
        return {*detail::ask<const uint16_t *>(lf_world_heights, get()), vertices()};
    }
    Span<const uint8_t> biomes() const { return {*detail::ask<const uint8_t *>(lf_world_biomes, get()), vertices()}; }
    Result<LfLayer> layer(size_t index) const { return detail::ask<LfLayer>(lf_world_layer, get(), index); }
    Result<LfMask> mask(size_t index) const { return detail::ask<LfMask>(lf_world_mask, get(), index); }
    Result<LfPlate> plate(size_t index) const { return detail::ask<LfPlate>(lf_world_plate, get(), index); }
    Result<LfBoundary> boundary(size_t index) const { return detail::ask<LfBoundary>(lf_world_boundary, get(), index); }
    Result<std::vector<LfBoundaryPoint>> boundary_points(size_t index) const {
        return detail::fill<LfBoundaryPoint>(boundary(index)->point_count, lf_world_boundary_points, get(), index);
    }
    Result<LfRiver> river(size_t index) const { return detail::ask<LfRiver>(lf_world_river, get(), index); }
    Result<std::vector<LfRiverPoint>> river_points(size_t index) const {
        return detail::fill<LfRiverPoint>(river(index)->point_count, lf_world_river_points, get(), index);
    }
    Result<LfBasin> basin(size_t index) const { return detail::ask<LfBasin>(lf_world_basin, get(), index); }
    Result<std::vector<LfPoint>> basin_outline(size_t index) const {
        return detail::fill<LfPoint>(basin(index)->point_count, lf_world_basin_outline, get(), index);
    }
    Result<LfLake> lake(size_t index) const { return detail::ask<LfLake>(lf_world_lake, get(), index); }
    Result<std::vector<LfPoint>> lake_outline(size_t index) const {
        return detail::fill<LfPoint>(lake(index)->point_count, lf_world_lake_outline, get(), index);
    }
    Atlas atlas() const { return Atlas(get()); }

    // Each of these writes `count` answers.
    Status sample_heights(const LfPoint *points, double *heights_m, size_t count) const {
        return lf_world_sample_heights(get(), points, heights_m, count);
    }
    Status sample_ground(const LfPoint *points, LfGround *samples, size_t count) const {
        return lf_world_sample_ground(get(), points, samples, count);
    }
    Status sample_layer(size_t index, const LfPoint *points, float *weights, size_t count) const {
        return lf_world_sample_layer(get(), index, points, weights, count);
    }
    Status sample_mask(size_t index, const LfPoint *points, float *values, size_t count) const {
        return lf_world_sample_mask(get(), index, points, values, count);
    }
    Status nearest_rivers(const LfPoint *points, LfNearestRiver *rivers, size_t count) const {
        return lf_world_nearest_rivers(get(), points, rivers, count);
    }
    Status cast_rays(const LfRay *rays, LfRayHit *hits, size_t count) const {
        return lf_world_cast_rays(get(), rays, hits, count);
    }

    Result<Scatter> scatter(const LfScatterRule &rule, double west_m, double north_m, double east_m,
                            double south_m) const {
        return detail::make<Scatter>(lf_world_scatter, get(), &rule, west_m, north_m, east_m, south_m);
    }
    Result<std::vector<LfPoint>> find_sites(const Context &context, const LfSiteRule &rule, uint16_t most) const {
        return detail::find<LfPoint>(most, lf_world_find_sites, get(), context.get(), &rule);
    }

    Result<Mesh> surface_mesh(uint32_t cells, uint32_t x, uint32_t y, uint32_t level) const {
        return detail::make<Mesh>(lf_world_surface_mesh, get(), cells, x, y, level);
    }
    Result<Mesh> collision_mesh(uint32_t cells, uint32_t x, uint32_t y) const {
        return detail::make<Mesh>(lf_world_collision_mesh, get(), cells, x, y);
    }
    Result<Mesh> chunk_mesh(const LfChunk &chunk, uint32_t flags = 0) const {
        return detail::make<Mesh>(lf_world_chunk_mesh, get(), &chunk, flags);
    }
    Result<Mesh> draped_chunk_mesh(const LfChunk &chunk, const World &coarser, uint32_t flags = 0) const {
        return detail::make<Mesh>(lf_world_draped_chunk_mesh, get(), &chunk, coarser.get(), flags);
    }
    Result<Mesh> chunk_water_mesh(const LfChunk &chunk) const {
        return detail::make<Mesh>(lf_world_chunk_water_mesh, get(), &chunk);
    }
    Result<Mesh> river_mesh(size_t index) const { return detail::make<Mesh>(lf_world_river_mesh, get(), index); }
    Result<Mesh> lake_mesh(size_t index) const { return detail::make<Mesh>(lf_world_lake_mesh, get(), index); }
    Result<Mesh> sea_mesh(double margin_m) const { return detail::make<Mesh>(lf_world_sea_mesh, get(), margin_m); }

private:
    size_t vertices() const {
        const LfWorldInfo measures = *info();
        return size_t{measures.width} * measures.height;
    }
};

// Destroying one that still runs cancels it.
class Bake : public detail::Owner<LfBake, lf_bake_destroy> {
public:
    using Owner::Owner;

    static Result<Bake> start(const Context &context, const Recipe &recipe) {
        return detail::make<Bake>(lf_bake_start, context.get(), recipe.get());
    }
    static Result<Bake> start_repaint(const Context &context, const World &world, const Recipe &recipe) {
        return detail::make<Bake>(lf_bake_start_repaint, context.get(), world.get(), recipe.get());
    }

    Result<LfProgress> progress() const { return detail::ask<LfProgress>(lf_bake_progress, get()); }
    Status cancel() const { return lf_bake_cancel(get()); }
    Result<World> wait() const { return detail::make<World>(lf_bake_wait, get()); }
};

// Bakes, and waits for the world.
inline Result<World> bake(const Context &context, const Recipe &recipe) {
    Result<Bake> running = Bake::start(context, recipe);
    return running ? running->wait() : Result<World>(std::move(running), {});
}

// Destroying one waits for its threads.
class Stream : public detail::Owner<LfStream, lf_stream_destroy> {
public:
    using Owner::Owner;

    static Result<Stream> start(const Recipe &recipe, uint32_t threads, uint32_t max_chunks) {
        return detail::make<Stream>(lf_stream_start, recipe.get(), threads, max_chunks);
    }

    // It fills the first `chunk_count` of `chunks`.
    Result<LfStreamState> update(Span<const LfViewer> viewers, Span<LfChunk> chunks) const {
        return detail::ask<LfStreamState>(lf_stream_update, get(), viewers.data(), viewers.size(), chunks.data(),
                                          chunks.size());
    }
    Result<World> window(const LfChunk &chunk) const { return detail::make<World>(lf_stream_window, get(), &chunk); }
    Result<World> wait_at(LfPoint point, LfChunk &chunk) const {
        return detail::make<World>(lf_stream_wait_at, get(), &point, &chunk);
    }
    Result<World> area(double west_m, double north_m, double east_m, double south_m, uint32_t level = 0) const {
        return detail::make<World>(lf_stream_area, get(), west_m, north_m, east_m, south_m, level);
    }
    Status locate_scatter(const LfScatterRule &rule, uint64_t id, LfPoint &point) const {
        return lf_stream_locate_scatter(get(), &rule, id, &point);
    }
    Status add_edits(const char *edits) const { return lf_stream_add_edits(get(), edits); }
};

class Economy : public detail::Owner<LfEconomy, lf_economy_destroy> {
public:
    using Owner::Owner;

    static Result<Economy> create(const World &world, uint64_t seed) {
        return detail::make<Economy>(lf_economy_create, world.get(), seed);
    }
    static Result<Economy> from_bytes(const World &world, Span<const uint8_t> bytes) {
        return detail::make<Economy>(lf_economy_from_bytes, world.get(), bytes.data(), bytes.size());
    }
    Result<Buffer> to_bytes() const { return detail::make<Buffer>(lf_economy_to_bytes, get()); }

    Status advance(double days) { return lf_economy_advance(get(), days); }
    Status order(uint32_t kind, size_t region, double area_km2) {
        return lf_economy_order(get(), kind, region, area_km2);
    }
    Result<LfEconomyInfo> info() const { return detail::ask<LfEconomyInfo>(lf_economy_info, get()); }
    Result<LfSettlementState> settlement(size_t index) const {
        return detail::ask<LfSettlementState>(lf_economy_settlement, get(), index);
    }
    Result<LfLandUse> land_use(size_t region) const {
        return detail::ask<LfLandUse>(lf_economy_land_use, get(), region);
    }
    Status land_use_texture(Span<uint8_t> pixels) const {
        return lf_economy_land_use_texture(get(), pixels.data(), pixels.size());
    }
    Result<LfPerson> person(size_t index) const { return detail::ask<LfPerson>(lf_economy_person, get(), index); }
    Result<LfEvent> event(uint64_t number) const { return detail::ask<LfEvent>(lf_economy_event, get(), number); }
};

// In each call, the arrays before `count` have that many items.
class Tracker : public detail::Owner<LfTracker, lf_tracker_destroy> {
public:
    using Owner::Owner;

    static Result<Tracker> create(size_t room = 0) { return detail::make<Tracker>(lf_tracker_create, room); }

    Status frame(const LfSpace &space, const LfCamera &camera, const LfFrame &settings, const LfContact *contacts,
                 LfIcon *icons, size_t count) {
        return lf_tracker_frame(get(), &space, &camera, &settings, contacts, icons, count);
    }
    Status hide_behind_terrain(const World &world, const LfMatrix &engine_to_map, double clearance_m,
                               uint32_t max_tests, const LfContact *contacts, LfIcon *icons, size_t count) {
        return lf_tracker_hide_behind_terrain(get(), world.get(), &engine_to_map, clearance_m, max_tests, contacts,
                                              icons, count);
    }
    // Gives how many of the lines it wrote.
    Result<size_t> sight_lines(double clearance_m, uint32_t max_tests, const LfContact *contacts, const LfIcon *icons,
                               LfSightLine *lines, size_t count) {
        return detail::ask<size_t>(lf_tracker_sight_lines, get(), clearance_m, max_tests, contacts, icons, lines,
                                   count);
    }
    Status hide_blocked(Span<const LfSightLine> lines, LfIcon *icons, size_t count) {
        return lf_tracker_hide_blocked(get(), lines.data(), lines.size(), icons, count);
    }
    // The segments last until the next call with this tracker.
    Result<Span<const LfTrailSegment>> trails(const LfContact *contacts, const float *lengths_s, const LfIcon *icons,
                                              size_t count) {
        const LfTrailSegment *segments = nullptr;
        size_t segment_count = 0;
        const Status status = lf_tracker_trails(get(), contacts, lengths_s, icons, count, &segments, &segment_count);
        return {status, {segments, segment_count}};
    }
    Status declutter(Span<const LfRect> keep_out, const LfLabel *labels, LfIcon *icons, size_t count) {
        return lf_tracker_declutter(get(), keep_out.data(), keep_out.size(), labels, icons, count);
    }
};

}  // namespace lf

#endif  // LANDFORGE_HPP

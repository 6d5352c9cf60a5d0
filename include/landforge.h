// Copyright The Landforge contributors. SPDX-License-Identifier: MIT OR Apache-2.0
// Generated from rust/capi/src by `cargo xtask generate`. Do not edit.
//
// Rules for every function:
// - It returns an LfStatus. After a failure lf_last_error() has a sentence for the user, and no output was written.
// - Arguments go object, inputs, outputs. Null is an error unless the comment allows it, or the count beside it is 0.
// - Text is UTF-8. Going in it ends with a zero byte; coming out it is an LfText or an LfBuffer.
// - Each handle has a destroy function, which accepts null. Handles may be destroyed in any order.
// - Calls that take a handle as const may overlap on any threads. Any other call needs that handle to itself.
// - A view borrows from its handle, and lasts until that is changed or destroyed.
// - Set the struct_size of a struct that has one to its sizeof before any call, also where it is an output.
// - Positions are metres from the north-west vertex, x east and y south. Sea level is 0. Grids go row by row.

#ifndef LANDFORGE_H
#define LANDFORGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Plough bare land, then woods. The farm is never given up.
#define LF_ORDER_FOUND_FARM 0

// Cut a wood down for its timber. Trees seed the bare land again over the years.
#define LF_ORDER_FELL_WOOD 1

#define LF_OCCUPATION_CHILD 0

#define LF_OCCUPATION_FARMER 1

#define LF_OCCUPATION_WOODCUTTER 2

// Hunts, herds or fishes.
#define LF_OCCUPATION_FORAGER 3

#define LF_OCCUPATION_TRADER 4

#define LF_EVENT_BORN 0

// `detail` is an `LF_OCCUPATION_` value.
#define LF_EVENT_BEGAN_WORK 1

// `detail` is the settlement that was left.
#define LF_EVENT_MOVED 2

// `detail` is the age in years.
#define LF_EVENT_DIED 3

// `detail` is the `LF_SETTLEMENT_` kind that it now is.
#define LF_EVENT_GREW 4

// `detail` is the `LF_SETTLEMENT_` kind that it now is.
#define LF_EVENT_SHRANK 5

// The food ran out, for the first time in a year or more.
#define LF_EVENT_FAMINE 6

// `detail` is the `LF_ORDER_` value.
#define LF_EVENT_ORDER_DONE 7

// Plates, and their boundaries by kind.
#define LF_OVERLAY_PLATES 0

#define LF_OVERLAY_RAINFALL 1

#define LF_OVERLAY_BIOMES 2

// As the shader draws it, and opaque. It needs an atlas.
#define LF_OVERLAY_LAND_USE 3

// The regions' borders. It needs an atlas.
#define LF_OVERLAY_REGIONS 4

// Over the whole map: the texel of the region in red and green, the sub-tile's rank in blue, the height in alpha.
#define LF_TEXTURE_REGIONS 0

// A texel for each region, 256 to a row: what never changes.
#define LF_TEXTURE_TERRAIN 1

// A texel for each region, 256 to a row: its land use as it was baked. `lf_economy_land_use_texture` rewrites it.
#define LF_TEXTURE_LAND_USE 2

// Under 150 people.
#define LF_SETTLEMENT_HAMLET 0

// Under 600 people.
#define LF_SETTLEMENT_VILLAGE 1

// Under 2500 people.
#define LF_SETTLEMENT_TOWN 2

#define LF_SETTLEMENT_CITY 3

// Through regions that are at least a third land.
#define LF_TRAVEL_OVERLAND 0

// Through regions that are at least a third water.
#define LF_TRAVEL_BY_WATER 1

#define LF_TRAVEL_ANY 2

// A way to face the camera: parallel to the screen, rolling with it.
#define LF_FACING_SCREEN 0

// Towards the camera's position, with the top towards the sky however the camera rolls. The one for a headset.
#define LF_FACING_CAMERA 1

// Turning only about the local vertical.
#define LF_FACING_UPRIGHT 2

// Turning only about a given axis.
#define LF_FACING_AXIS 3

// A flag of `LfContact`: the position is degrees east, degrees north and metres above the ellipsoid, and the velocity
// is metres a second east, north and up.
#define LF_CONTACT_GEODETIC 1

// The icon points along `course_deg`. Otherwise it points along the velocity, or as it last did.
#define LF_CONTACT_HAS_COURSE 2

// A flag of `LfIcon`: on the screen, and hidden by nothing.
#define LF_ICON_VISIBLE 1

#define LF_ICON_ON_SCREEN 2

#define LF_ICON_BEHIND_CAMERA 4

#define LF_ICON_BELOW_HORIZON 8

// Set by `lf_tracker_hide_behind_terrain`.
#define LF_ICON_BEHIND_TERRAIN 16

// The contact has a direction, or once had.
#define LF_ICON_HAS_ROTATION 32

// Set by `lf_tracker_declutter`.
#define LF_ICON_LABELLED 64

// The contact's position is unusable. All else in the icon is 0.
#define LF_ICON_INVALID 128

// The cells of `lf_icons_draw_sheet`: arrow, aircraft, ship, vehicle, dot, diamond, square and chevron.
#define LF_ICON_SHEET_CELLS 8

// A value of `LfCamera.lens`: perspective, from `position`, the three axes and `horizontal_fov_rad`.
#define LF_LENS_PERSPECTIVE 0

// From `position`, the three axes and `ortho_width`.
#define LF_LENS_ORTHOGRAPHIC 1

// Of either kind, from `view_projection`. An orthographic one needs `position` too.
#define LF_LENS_MATRIX 2

// A rotation mode: the direction in which the contact's image moves. Right everywhere and at any range.
#define LF_ROTATION_EXACT 0

// The direction as seen along the camera's axis. Right only at the centre of a perspective picture.
#define LF_ROTATION_CAMERA_BASIS 1

// Towards the image of a point 30 m ahead. As that shrinks from 3 px to 0.5 px, it fades into the camera basis.
#define LF_ROTATION_PROBE 2

// A flag of `lf_context_create`: use only the instructions that every CPU of the platform has. Results are the same.
#define LF_CONTEXT_NO_VECTOR_CODE 1

// One byte a pixel, from black to white.
#define LF_PIXELS_U8 1

// A `uint16_t` a pixel, from black to white, as a landscape holds its heights.
#define LF_PIXELS_U16 2

// A `float` a pixel: metres, or shades if all lie from 0 to 1. NaN is a void.
#define LF_PIXELS_F32 3

// Blue, green, red and alpha bytes, as Unreal's `FColor`.
#define LF_PIXELS_BGRA8 4

// In place of the index of a layer, a mask or a river: none.
#define LF_NONE 4294967295

// The most sites that one call finds.
#define LF_MAX_SITES 1024

// Channels of `lf_world_to_bytes`.
#define LF_CHANNEL_LAYERS 1

#define LF_CHANNEL_MASKS 2

#define LF_CHANNEL_PLATES 4

#define LF_CHANNEL_ATLAS 8

#define LF_CHANNEL_ALL 15

// A flag of `LfChunk`: draw it. The drawn chunks never overlap, and cover the world once its coarsest are there.
#define LF_CHUNK_DRAWN 1

// A flag of `LfChunk`: it is of the finest level and near a body, so give it collision.
#define LF_CHUNK_SOLID 2

// A flag of `lf_world_chunk_mesh`: add a wall from the rim down to the world's lowest height, which closes the gap to a
// neighbour of any level. Drawing needs it, and collision does not.
#define LF_MESH_SKIRT 1

// The header's revision. It goes up when something is added; nothing is ever changed or removed.
#define LF_API_VERSION 2

// `normal.png`, with green down as Unreal has it.
#define LF_EXPORT_NORMAL 1

// `ao.png`.
#define LF_EXPORT_AO 2

// `color.png`, unlit.
#define LF_EXPORT_COLOR 4

// `slope.png`.
#define LF_EXPORT_SLOPE 8

// `flow_direction.png`.
#define LF_EXPORT_FLOW_DIRECTION 16

// `height.exr`, in metres.
#define LF_EXPORT_EXR 32

// `height.tif`, in metres.
#define LF_EXPORT_GEOTIFF 64

// `terrain.glb`.
#define LF_EXPORT_GLTF 128

// `scatter.csv`.
#define LF_EXPORT_SCATTER 256

// From above, a pixel to a vertex, or smaller if a side would exceed `max_side`.
#define LF_PICTURE_MAP 0

// In perspective, `max_side` pixels wide.
#define LF_PICTURE_VIEW 1

// Tiles only abut, instead of sharing their edges.
#define LF_FOLDER_ABUT 1

// Write `height.r16` too.
#define LF_FOLDER_R16 2

// Consent to losing the folder's edited files, only copies of inputs, and a world of another generator.
#define LF_FOLDER_REPLACE 4

// What plates do where they meet.
#define LF_BOUNDARY_TRANSFORM 0

#define LF_BOUNDARY_COLLISION 1

#define LF_BOUNDARY_SUBDUCTION 2

#define LF_BOUNDARY_RIFT 3

#define LF_BOUNDARY_RIDGE 4

// The ground is plain clay, to show its form alone.
#define LF_VIEWPOINT_CLAY 1

// The sun stands at `sun_deg`, and not to the camera's left.
#define LF_VIEWPOINT_FIXED_SUN 2

// Where a river ends.
#define LF_ENDS_IN_RIVER 0

#define LF_ENDS_IN_LAKE 1

#define LF_ENDS_IN_SEA 2

#define LF_ENDS_IN_EDGE 3

// It dries up.
#define LF_ENDS_IN_SINK 4

// How a call ended. Later versions may add codes: treat any but `LF_STATUS_OK` as a failure.
enum LfStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    LF_STATUS_OK = 0,
    // The calling code is at fault: a null pointer, an index out of range, a number that is not finite.
    LF_STATUS_INVALID_ARGUMENT = 1,
    // The user's recipe or file is at fault.
    LF_STATUS_INVALID_INPUT = 2,
    // A file could not be read or written.
    LF_STATUS_IO = 3,
    // The work needs more memory or threads than the system gives.
    LF_STATUS_OUT_OF_MEMORY = 4,
    LF_STATUS_CANCELLED = 5,
    // The library is older than the header.
    LF_STATUS_VERSION_MISMATCH = 6,
    // A bug in Landforge. The call did nothing, and later calls work.
    LF_STATUS_INTERNAL = 7,
    // Writing a folder would lose what cannot be made again. Ask the user, and repeat it with `LF_FOLDER_REPLACE`.
    LF_STATUS_NEEDS_CONSENT = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LfStatus LfStatus;
#else
typedef int32_t LfStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A bake that is waiting, running or finished.
typedef struct LfBake LfBake;

// Text or bytes that a call made for its caller.
typedef struct LfBuffer LfBuffer;

// A pool of threads. Its bakes run one at a time; for several at once, create several.
typedef struct LfContext LfContext;

// People, food, timber and land over time. It keeps its world alive.
typedef struct LfEconomy LfEconomy;

// Triangles of the ground or of water.
typedef struct LfMesh LfMesh;

// Everything that decides a world. Its keys are always within their ranges.
typedef struct LfRecipe LfRecipe;

// The points in one rectangle.
typedef struct LfScatter LfScatter;

// Bakes the chunks of a world on threads of its own: fine near its viewers and coarse far away.
typedef struct LfStream LfStream;

// Turns contacts into icons, frame after frame. It remembers each contact by id for as long as it is in every frame.
typedef struct LfTracker LfTracker;

// A finished bake. It never changes, so any number of threads may read it.
typedef struct LfWorld LfWorld;

// A world without an atlas has no regions. For such a world, the other `lf_atlas_` calls that need one fail with
// `LF_STATUS_INVALID_INPUT`.
typedef struct LfAtlasInfo {
    uint32_t struct_size;
    size_t region_count;
    size_t settlement_count;
    size_t road_count;
    size_t peak_count;
} LfAtlasInfo;

typedef struct LfEconomyInfo {
    uint32_t struct_size;
    // Since it began.
    double days;
    uint64_t population;
    // Of the living people who have names.
    size_t person_count;
    // Events are numbered from 0, and the last 4096 are kept: from `first_event` up to but not including `next_event`.
    uint64_t first_event;
    uint64_t next_event;
} LfEconomyInfo;

// A settlement as it is today.
typedef struct LfSettlementState {
    uint32_t struct_size;
    // An `LF_SETTLEMENT_` value. It drops a little after the population does, so that it does not flicker.
    uint32_t kind;
    uint32_t population;
    // In store.
    double food_kg;
    double timber_kg;
    // Made on the last day.
    double food_kg_day;
    double timber_kg_day;
} LfSettlementState;

// Land by use, in square kilometres. It adds up to a region's area.
typedef struct LfLandUse {
    double forest_km2;
    double habitation_km2;
    double farm_km2;
    double bare_km2;
    double mountain_km2;
    double water_km2;
} LfLandUse;

// A view of UTF-8 text. It does not end with a zero byte: print it with `"%.*s"`.
typedef struct LfText {
    const char *data;
    // In bytes.
    size_t length;
} LfText;

// One of the sample of people who have names.
typedef struct LfPerson {
    uint32_t struct_size;
    // From 1, and never used again.
    uint64_t id;
    // It lasts until the economy is advanced or destroyed.
    struct LfText name;
    // Below 0 for those who were there on the first day.
    int32_t born_day;
    uint32_t settlement;
    // An `LF_OCCUPATION_` value.
    uint32_t occupation;
} LfPerson;

typedef struct LfEvent {
    uint32_t struct_size;
    // An `LF_EVENT_` value. Later versions may add kinds.
    uint32_t kind;
    // An English sentence. It lasts until the economy is advanced or destroyed.
    struct LfText text;
    // An `LfPerson`'s id, or 0.
    uint64_t person;
    uint32_t day;
    uint32_t settlement;
    // Where an order was carried out, or `LF_NONE`.
    uint32_t region;
    uint32_t detail;
} LfEvent;

typedef struct LfSettlement {
    uint32_t struct_size;
    // An `LF_SETTLEMENT_` value.
    uint32_t kind;
    struct LfText name;
    // On the ground.
    double position_m[3];
    // Of the built-up area.
    double radius_m;
    uint32_t population;
    uint32_t region;
    // Whether it stands by the sea.
    bool harbour;
    // The same in every map of the world, and below 2^53. Saved games go by it.
    uint64_t uid;
} LfSettlement;

// A stretch of road. Each end is at a settlement or on an earlier road.
typedef struct LfRoad {
    uint32_t struct_size;
    // The two that it was built to join.
    uint32_t settlements[2];
    float width_m;
    double length_m;
    size_t point_count;
    size_t bridge_count;
    // The same in every map of the world, and below 2^53. Saved games go by it.
    uint64_t uid;
    size_t tunnel_count;
} LfRoad;

typedef struct LfRoadPoint {
    double x_m;
    double y_m;
    // Of the ground, of a bridge's deck or of a tunnel's floor.
    double height_m;
} LfRoadPoint;

// The part of a road that spans a river.
typedef struct LfBridge {
    uint32_t river;
    // The road's points on the two banks of the bed, which the heights hold at least 3.3 cells wide.
    uint32_t first_point;
    uint32_t last_point;
} LfBridge;

// The part of a road that runs under the ground.
typedef struct LfTunnel {
    // The road's points at the two portals.
    uint32_t first_point;
    uint32_t last_point;
} LfTunnel;

typedef struct LfPeak {
    uint32_t struct_size;
    struct LfText name;
    double position_m[3];
    // The same in every map of the world, and below 2^53. Saved games go by it.
    uint64_t uid;
} LfPeak;

// Metres east and south of vertex (0, 0). Queries take coordinates within 1e9 of zero. Beyond the edge of the map they
// answer for the nearest edge, and a wrapping map repeats.
typedef struct LfPoint {
    double x_m;
    double y_m;
} LfPoint;

typedef struct LfRegion {
    uint32_t struct_size;
    // The commonest, as a code of `lf_biome_name`.
    uint32_t biome;
    struct LfPoint centre;
    double area_km2;
    // As it was baked. An economy has its own.
    struct LfLandUse land_use;
    // The mean of its land; where it has none, of the bed.
    float height_m;
    float rainfall_mm_yr;
    // The settlement that works this land, or `LF_NONE`.
    uint32_t settlement;
    // Of its outline.
    size_t point_count;
    size_t neighbour_count;
} LfRegion;

typedef struct LfNeighbour {
    uint32_t region;
    // What rivers carry out to it, less what they carry in from it.
    float flow_m3_s;
} LfNeighbour;

// How far a bake has come.
typedef struct LfProgress {
    uint32_t struct_size;
    // From 0 to 1. It never falls.
    float fraction;
    // The running stage, such as "erosion"; empty before the first and after the last. It lasts for ever.
    struct LfText stage;
    // Whether `lf_bake_wait` would return at once.
    bool finished;
} LfProgress;

// A position or direction of the engine's space, in the engine's units, unless a comment says otherwise.
typedef struct LfVector {
    double x;
    double y;
    double z;
} LfVector;

// A 4 x 4 matrix with its translation in `m[12]` to `m[14]`: the memory order of Unreal's FMatrix, and of OpenGL.
typedef struct LfMatrix {
    double m[16];
} LfMatrix;

// The world that icons move in. Start from `lf_space_flat` or `lf_space_wgs84`.
typedef struct LfSpace {
    uint32_t struct_size;
    // The planet's radii. Its frame is right-handed and in metres, with z through the north pole and x through
    // longitude 0. All 0 for a flat world, whose frame has x east, y north and z up.
    struct LfVector radii_m;
    // The height of the lowest ground. Only what lies below this can hide a contact.
    double lowest_ground_m;
    // May mirror and scale, and may change from frame to frame.
    struct LfMatrix engine_to_planet;
} LfSpace;

// A camera in the engine's space and units. Fields that its lens does not use may be 0.
typedef struct LfCamera {
    uint32_t struct_size;
    // One of the `LF_LENS_` values.
    uint32_t lens;
    // Width and height. Pixels count from the top left.
    double viewport_px[2];
    struct LfVector position;
    struct LfVector right;
    struct LfVector up;
    struct LfVector forward;
    double horizontal_fov_rad;
    double ortho_width;
    // In perspective, what is nearer than this along the view counts as behind the camera.
    double near_distance;
    // With clip y up, and any depth convention.
    struct LfMatrix view_projection;
} LfCamera;

// The time and settings of one frame. Start from `lf_frame_default`.
typedef struct LfFrame {
    uint32_t struct_size;
    // One of the `LF_ROTATION_` values. Only the exact mode has vector code; the others are over ten times slower.
    uint32_t mode;
    double time_s;
    // An icon holds its rotation until it would change by this much.
    double deadband_rad;
    // The half-width of the band about the horizon in which `LfIcon.sky` passes from 0 to 1.
    double feather_rad;
    // How far inside the viewport `LfIcon.edge_px` stays.
    double edge_margin_px;
    // A contact is carried along its velocity for at most this long after its report, or before it.
    double max_carry_s;
} LfFrame;

// The latest report of something that moves. A course, speed, velocity or time that is not finite counts as absent.
typedef struct LfContact {
    // The same from frame to frame, and different from every other contact's.
    uint64_t id;
    // In the engine's space.
    double position[3];
    // When it was there, on the clock of `LfFrame.time_s`.
    double reported_s;
    // In engine units a second.
    float velocity[3];
    // Clockwise from north.
    float course_deg;
    // Along the course, on top of the velocity.
    float speed_m_s;
    // `LF_CONTACT_` flags. Leave the other bits 0.
    uint32_t flags;
} LfContact;

// A contact at a frame's time, in the engine's space. Both are zero for one that is invalid.
typedef struct LfLocation {
    struct LfVector position;
    // One metre along the local vertical.
    struct LfVector up;
} LfLocation;

// Where and how to draw one contact. Every number is finite, and angles are as in `LfRotation`.
typedef struct LfIcon {
    // May lie outside the viewport. Behind the camera it is `edge_px`.
    float screen_px[2];
    float rotation_rad;
    // 0 against the ground, 1 against the sky.
    float sky;
    // The length in engine units that covers one pixel there.
    float units_per_px;
    float distance_m;
    // The position, held inside the edge margin. What passes behind the camera travels along the bottom edge.
    float edge_px[2];
    // Points from the viewport's centre to `edge_px`.
    float arrow_rad;
    // `LF_ICON_` flags.
    uint32_t flags;
} LfIcon;

// From the camera to a contact, in the engine's space.
typedef struct LfSightLine {
    struct LfVector from;
    struct LfVector to;
    // The contact's.
    uint32_t index;
    // It comes as 0. Set it to 1 if something is in the way.
    uint32_t blocked;
} LfSightLine;

// An icon's angle: 0 points up the screen, and positive turns counter-clockwise. All zero is "unknown".
typedef struct LfRotation {
    double rad;
    // 0 or 1.
    uint32_t known;
} LfRotation;

// How to place a mesh or text in the world.
typedef struct LfFacing {
    // A unit quaternion x, y, z, w that turns the object's +x to the camera, and its +z up or along the axis.
    double rotation[4];
    // The length in engine units that covers one pixel there; 0 for a position that is not finite.
    double units_per_px;
} LfFacing;

// A rectangle of the screen.
typedef struct LfRect {
    float min_px[2];
    float max_px[2];
} LfRect;

// A label's box. One without area is never shown.
typedef struct LfLabel {
    // From the icon's centre to the box's top left corner.
    float offset_px[2];
    float size_px[2];
    // The higher wins.
    int32_t priority;
} LfLabel;

// A straight piece of a trail, with its older end first.
typedef struct LfTrailSegment {
    float from_px[2];
    float to_px[2];
    // At each end: 0 at the contact, and 1 where its trail runs out.
    float age[2];
    // The contact's.
    uint32_t index;
} LfTrailSegment;

// What a heightmap holds, unrepaired and in the file's own numbers.
typedef struct LfHeightmapInfo {
    uint32_t struct_size;
    uint32_t width;
    uint32_t height;
    // Whether the values are shades, so that a bake needs `heightmap.low_m` and `heightmap.high_m`.
    bool needs_range;
    // 0 if the file does not say, so that a bake needs `heightmap.cell_m`.
    double cell_x_m;
    double cell_y_m;
    // Of the samples that are not declared voids; 0 if there are none.
    double min;
    double max;
    double mean;
    // Voids that the file declares. They are filled, or with `heightmap.voids` are sea.
    uint64_t nodata_count;
    // This and the next three count the samples that `heightmap.repair` repairs.
    uint64_t undeclared_void_count;
    uint64_t spike_count;
    uint64_t terraced_count;
    uint64_t swapped_count;
    // The legal `size` that best keeps the file's proportions and resolution, within `heightmap.crop_m`.
    uint32_t suggested_width;
    uint32_t suggested_height;
    // Samples that look like a fault but may be real. Only `heightmap.repair_doubtful` changes them.
    uint64_t doubtful_count;
} LfHeightmapInfo;

// A view of a mesh. An array that the mesh does not have is null.
typedef struct LfMeshView {
    uint32_t struct_size;
    size_t vertex_count;
    size_t triangle_count;
    size_t layer_count;
    // Three for each vertex: metres east, south and up from vertex (0, 0) at sea level.
    const double *positions_m;
    // Three vertices A, B, C for each triangle. It faces along (C - A) x (B - A), which is the side that Unreal draws.
    const uint32_t *triangles;
    // Three for each vertex.
    const float *normals;
    // Two for each vertex. They run from 0 to 1 across a whole chunk, or across the map for a lake or the sea. On a river
    // U runs from the left bank to the right, and V counts widths downstream.
    const float *uvs;
    // Four for each vertex: linear red, green, blue and alpha.
    const uint8_t *colors;
    // Of the ground, `layer_count` for each vertex. They sum to 255.
    const uint8_t *weights;
    // Of water, two for each vertex: its velocity east and south.
    const float *flows_m_s;
} LfMeshView;

// What is at a point.
typedef struct LfGround {
    double height_m;
    // Of the sea, a lake or a river over the ground; 0 where it is dry.
    double water_depth_m;
    // East, south and up, of unit length, as the meshes are shaded.
    float normal[3];
    float slope_deg;
    // The index of the heaviest layer at the nearest vertex, or `LF_NONE` in a world without layers.
    uint32_t layer;
    // The code of the nearest vertex's biome.
    uint8_t biome;
    bool on_map;
} LfGround;

// The point of a river's centre line that is nearest to a position.
typedef struct LfNearestRiver {
    // On the water's surface.
    double position_m[3];
    // Measured level.
    double distance_m;
    // East and south.
    float velocity_m_s[2];
    // Of its channel in the ground, which is never under about three cells.
    float width_m;
    float depth_m;
    // The river's index, or `LF_NONE`, with zeros for the rest, in a world without rivers.
    uint32_t river;
} LfNearestRiver;

// A straight line between two positions, each east, south and up.
typedef struct LfRay {
    double from_m[3];
    double to_m[3];
} LfRay;

// Where a ray first goes under the ground.
typedef struct LfRayHit {
    // The end of the ray if it missed.
    double position_m[3];
    // 0 at the start of the ray and 1 at its end.
    double fraction;
    // Zeros if it missed.
    float normal[3];
    bool hit;
} LfRayHit;

// Where points may stand. Start from `lf_scatter_rule_default`. Each pair is the least and the most.
typedef struct LfScatterRule {
    uint32_t struct_size;
    // Rules with the same seed and spacing choose from the same points.
    uint32_t seed;
    // The index of a layer whose weight thins the points, or `LF_NONE`.
    uint32_t layer;
    // The index of a mask whose value thins the points, or `LF_NONE`.
    uint32_t mask;
    // No two points are nearer than this. Before any limit there are about 0.43 to each square of this side.
    double spacing_m;
    // The share of the points that are kept, from 0 to 1.
    double density;
    double slope_deg[2];
    double height_m[2];
    // Of the sea, a lake or a river over the point. Zeros keep to dry ground.
    double water_depth_m[2];
    // The least distance from a river's bank; 0 for none.
    double river_clearance_m;
} LfScatterRule;

typedef struct LfScatterPoint {
    // Unique among the points of one seed and spacing, and the same in every rectangle. It is below 2^63.
    uint64_t id;
    // On the ground: east, south and up.
    double position_m[3];
    float normal[3];
    float yaw_deg;
    // From 0 to 1, to choose a size or a variant with.
    float random;
} LfScatterPoint;

// What makes a site. Start from `lf_site_rule_default`.
typedef struct LfSiteRule {
    uint32_t struct_size;
    // Another number gives other sites.
    uint32_t seed;
    // The ground is level and dry this far round each site.
    double radius_m;
    // The steepest triangle that counts as level.
    double max_slope_deg;
    // The least distance between sites. They never overlap, whatever this is.
    double spacing_m;
    // The steepest triangle on the way from one site to another.
    double walk_slope_deg;
    // The deepest water on that way.
    double wade_depth_m;
} LfSiteRule;

// A camera, a body, or both. Positions count from the whole world's north-west corner.
typedef struct LfViewer {
    struct LfPoint at;
    // East and south. Ground is made for the next three seconds of its path.
    double velocity_m_s[2];
    // Above the ground. It counts as distance for what is drawn.
    double height_m;
    // The finest level is drawn within this, and each coarser one twice as far. 0 for what sees nothing.
    double detail_m;
    // Chunks within this are solid. 0 for what touches nothing.
    double solid_m;
} LfViewer;

// A square of the world. Its window is a world of its own, a little larger.
typedef struct LfChunk {
    // Never 0, and never used again. A chunk gets a new one when it is baked anew, as after an edit.
    uint64_t id;
    // Level 0 has the recipe's cell, and each further one doubles it.
    uint32_t level;
    // Counted in chunks of that level from the north-west. They are the same on every machine.
    uint32_t x;
    uint32_t y;
    // `LF_CHUNK_` flags.
    uint32_t flags;
    // Its corners in the whole world.
    struct LfPoint north_west;
    struct LfPoint south_east;
} LfChunk;

// What `lf_stream_update` found.
typedef struct LfStreamState {
    uint32_t struct_size;
    // How often edits have changed the world's range of heights. That rounds every height anew, by a step at most.
    uint32_t rescale_count;
    // How many were written.
    size_t chunk_count;
    // How many chunks are still to be baked for these viewers. With 0 the ground is complete, and has every edit.
    size_t pending_count;
    // The whole world's size, from west to east and from north to south.
    double extent_m[2];
} LfStreamState;

// A size that Unreal imports, and its components.
typedef struct LfLayout {
    uint32_t struct_size;
    // Vertices from west to east.
    uint32_t width;
    // Vertices from north to south.
    uint32_t height;
    uint32_t quads_per_section;
    uint32_t sections_per_side;
    uint32_t components_x;
    uint32_t components_y;
} LfLayout;

// A world's measures, the numbers for Unreal, and how many of each thing it has.
typedef struct LfWorldInfo {
    uint32_t struct_size;
    // The version of the generator that baked it.
    uint32_t generator;
    // Of all baked data. `meta.json` has it as 16 hexadecimal digits.
    uint64_t hash;
    // Vertices from west to east.
    uint32_t width;
    // Vertices from north to south.
    uint32_t height;
    double cell_m;
    double min_m;
    double max_m;
    // Whether the last column repeats the first.
    bool wrap_x;
    uint32_t quads_per_section;
    uint32_t sections_per_side;
    uint32_t components_x;
    uint32_t components_y;
    // Of the landscape actor, with sea level at Z = 0.
    double location_cm[3];
    // Of the landscape actor.
    double scale[3];
    size_t layer_count;
    size_t mask_count;
    size_t river_count;
    size_t lake_count;
    size_t plate_count;
    size_t boundary_count;
    size_t warning_count;
    // Where its north-west vertex lies in the whole world; zero for a whole map. Its positions count from there.
    double origin_m[2];
    size_t basin_count;
    // Whether ground at or below 0 m is sea. It is not in an import whose `heightmap.sea_level_m` is none.
    bool has_sea;
} LfWorldInfo;

// What to export. A field that is 0 has its default.
typedef struct LfExport {
    uint32_t struct_size;
    // `LF_EXPORT_` kinds joined with `|`. By default all.
    uint32_t kinds;
    // How far the mesh may be from the heightmap. With neither limit: a tenth of a cell, or a million triangles.
    double mesh_error_m;
    // By default 8, or more on a map over 16 km.
    double scatter_spacing_m;
    uint32_t max_triangles;
    // The layers to scatter points on: bit n is layer n. By default those of woods and of stones.
    uint32_t scatter_layers;
} LfExport;

// What a folder gets besides the usual files.
typedef struct LfFolderOptions {
    uint32_t struct_size;
    // Tiles a side, or 0 for none. It must divide both counts of components.
    uint32_t tiles;
    // `LF_FOLDER_` flags joined with `|`.
    uint32_t flags;
} LfFolderOptions;

// A view of a paint layer.
typedef struct LfLayer {
    uint32_t struct_size;
    // Red, green and blue in sRGB.
    uint8_t color[3];
    struct LfText name;
    // `width * height` of them. At each vertex the layers' weights sum to 255.
    const uint8_t *weights;
} LfLayer;

// A view of a measure of the ground, such as wetness.
typedef struct LfMask {
    uint32_t struct_size;
    struct LfText name;
    // `width * height` of them, from 0 to 255.
    const uint8_t *values;
} LfMask;

// A plate of the planet, which may be larger than the map. It moves, and turns about its pole.
typedef struct LfPlate {
    uint32_t struct_size;
    bool continental;
    double vx_m_yr;
    double vy_m_yr;
    double omega_rad_yr;
    double pole_x_m;
    double pole_y_m;
} LfPlate;

// One unbroken contact between two plates.
typedef struct LfBoundary {
    uint32_t struct_size;
    // The lower index of the two plates.
    uint32_t plate_a;
    uint32_t plate_b;
    // The `LF_BOUNDARY_` kind with the most length.
    uint32_t dominant;
    double length_m;
    // Indexed by `LF_BOUNDARY_` kind.
    double length_by_kind_m[5];
    size_t point_count;
} LfBoundary;

typedef struct LfBoundaryPoint {
    double x_m;
    double y_m;
    // With `normal_y`, of unit length, from plate a into plate b.
    double normal_x;
    double normal_y;
    // Positive where the plates converge.
    double closing_m_yr;
    // Plate a's velocity relative to b, along the line.
    double slip_m_yr;
    // An `LF_BOUNDARY_` value.
    uint32_t kind;
    // The plate that stays on top at a subduction margin, else `LF_NONE`.
    uint32_t over;
} LfBoundaryPoint;

// A camera over a world. Bearings are clockwise from north. Start from `lf_viewpoint_default`.
typedef struct LfViewpoint {
    uint32_t struct_size;
    // `LF_VIEWPOINT_` flags joined with `|`.
    uint32_t flags;
    // Each from 8 to 8192.
    uint32_t width_px;
    uint32_t height_px;
    // From the whole world's north-west corner, as in a recipe. It must be on the map.
    double x_m;
    double y_m;
    // Over the ground or the water; at least 0.5.
    double eye_m;
    double heading_deg;
    // Above level.
    double pitch_deg;
    // From the left edge to the right; from 1 to 140.
    double fov_deg;
    double sun_deg;
    // From 2 to 89.
    double sun_height_deg;
} LfViewpoint;

typedef struct LfRiver {
    uint32_t struct_size;
    // An `LF_ENDS_IN_` value.
    uint32_t ends_in;
    // The index of the river or lake that it ends in, else `LF_NONE`.
    uint32_t into;
    size_t point_count;
    // The same in every map of the world, and below 2^53. Saved games go by it.
    uint64_t uid;
    // For a branch, the index of the river that it leaves, else `LF_NONE`.
    uint32_t from;
} LfRiver;

typedef struct LfRiverPoint {
    double x_m;
    double y_m;
    float surface_m;
    // From bank to bank.
    float width_m;
    float depth_m;
    float speed_m_s;
    float discharge_m3_s;
} LfRiverPoint;

typedef struct LfLake {
    uint32_t struct_size;
    float level_m;
    // Of its outline.
    size_t point_count;
    // The same in every map of the world, and below 2^53. Saved games go by it.
    uint64_t uid;
} LfLake;

// Ground that is meant not to drain, such as a salt pan, a dune field or a dry crater.
typedef struct LfBasin {
    uint32_t struct_size;
    // Of its outline.
    size_t point_count;
} LfBasin;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// How many regions, settlements, roads and peaks a world has: all 0 if it has no atlas.
LfStatus lf_atlas_info(const struct LfWorld *world, struct LfAtlasInfo *info);

// Starts a world's economy on its first day. `seed` decides the weather and each person's fate.
LfStatus lf_economy_create(const struct LfWorld *world, uint64_t seed, struct LfEconomy **economy);

// Frees an economy.
void lf_economy_destroy(struct LfEconomy *economy);

// Saves an economy. The bytes load again with the same world only.
LfStatus lf_economy_to_bytes(const struct LfEconomy *economy, struct LfBuffer **buffer);

// Carries on from `lf_economy_to_bytes`. The world must have the hash of the one that it was saved in.
LfStatus lf_economy_from_bytes(const struct LfWorld *world,
                               const uint8_t *bytes,
                               size_t size,
                               struct LfEconomy **economy);

// Lets any time pass, up to 100,000 years of 365 days in all. How it is cut up changes nothing but the
// clock's last digits: each call is rounded to a nanosecond.
LfStatus lf_economy_advance(struct LfEconomy *economy, double days);

// Gives an `LF_ORDER_` to the people who work a region. They carry out their orders one after another as time passes,
// and an `LF_EVENT_ORDER_DONE` ends each. Where there is no such land it fails with `LF_STATUS_INVALID_INPUT`.
LfStatus lf_economy_order(struct LfEconomy *economy, uint32_t order, size_t region, double area_km2);

// The time that has passed, the people, and the numbers of the events that are still kept.
LfStatus lf_economy_info(const struct LfEconomy *economy, struct LfEconomyInfo *info);

// `index` is as for `lf_atlas_settlement`.
LfStatus lf_economy_settlement(const struct LfEconomy *economy, size_t index, struct LfSettlementState *state);

// A region's land as it is today.
LfStatus lf_economy_land_use(const struct LfEconomy *economy, size_t region, struct LfLandUse *land_use);

// Writes today's `LF_TEXTURE_LAND_USE` into `size` bytes, which is the size that `lf_atlas_texture` gave it. The other
// two textures never change.
LfStatus lf_economy_land_use_texture(const struct LfEconomy *economy, uint8_t *pixels, size_t size);

// One of the `person_count` who are alive. A person's index changes as time passes; the id does not.
LfStatus lf_economy_person(const struct LfEconomy *economy, size_t index, struct LfPerson *person);

// `number` is from `first_event` up to but not including `next_event` of `lf_economy_info`.
LfStatus lf_economy_event(const struct LfEconomy *economy, uint64_t number, struct LfEvent *event);

// Blends an `LF_OVERLAY_` kind of picture over one of the whole map, such as `LF_PICTURE_MAP`. `pixels` holds `size`
// bytes, which is `width` x `height` x 4: blue, green, red, and a byte that is left alone. A side is from 1 to 8192.
LfStatus lf_atlas_overlay(const struct LfWorld *world,
                          const struct LfContext *context,
                          uint32_t kind,
                          uint32_t width,
                          uint32_t height,
                          uint8_t *pixels,
                          size_t size);

// Makes an `LF_TEXTURE_` kind of texture for the shader. `max_side`, from 1 to 8192, is the longer side of the region
// map. Each texel is four bytes: blue, green, red and alpha. They are data: no sRGB, compression or filtering.
LfStatus lf_atlas_texture(const struct LfWorld *world,
                          const struct LfContext *context,
                          uint32_t kind,
                          uint32_t max_side,
                          uint32_t *width,
                          uint32_t *height,
                          struct LfBuffer **pixels);

// Settlements are listed largest first.
LfStatus lf_atlas_settlement(const struct LfWorld *world, size_t index, struct LfSettlement *settlement);

// One of the atlas's roads, by an index below its `road_count`.
LfStatus lf_atlas_road(const struct LfWorld *world, size_t index, struct LfRoad *road);

// Copies a road's `point_count` points. X stays continuous over the seam of a wrapping map.
LfStatus lf_atlas_road_points(const struct LfWorld *world, size_t index, struct LfRoadPoint *points, size_t capacity);

// Copies a road's `bridge_count` bridges, in their order along it.
LfStatus lf_atlas_road_bridges(const struct LfWorld *world, size_t index, struct LfBridge *bridges, size_t capacity);

// Copies a road's `tunnel_count` tunnels, in their order along it.
LfStatus lf_atlas_road_tunnels(const struct LfWorld *world, size_t index, struct LfTunnel *tunnels, size_t capacity);

// Peaks are listed highest first.
LfStatus lf_atlas_peak(const struct LfWorld *world, size_t index, struct LfPeak *peak);

// The name of a river of `lf_world_river`. Only the largest have one; for the rest it is empty.
LfStatus lf_atlas_river_name(const struct LfWorld *world, size_t index, struct LfText *name);

// The name of a lake of `lf_world_lake`. Only the largest have one; for the rest it is empty.
LfStatus lf_atlas_lake_name(const struct LfWorld *world, size_t index, struct LfText *name);

// One of the atlas's regions, by an index below its `region_count`.
LfStatus lf_atlas_region(const struct LfWorld *world, size_t index, struct LfRegion *region);

// Copies a region's `point_count` corners, clockwise. At the seam of a wrapping map they reach over the edge.
LfStatus lf_atlas_region_outline(const struct LfWorld *world, size_t index, struct LfPoint *points, size_t capacity);

// Copies a region's `neighbour_count` neighbours.
LfStatus lf_atlas_region_neighbours(const struct LfWorld *world,
                                    size_t index,
                                    struct LfNeighbour *neighbours,
                                    size_t capacity);

// The region that holds a point. Beyond the edge it is the one at the edge, and a wrapping map repeats.
LfStatus lf_atlas_region_at(const struct LfWorld *world, double x_m, double y_m, uint32_t *region);

// The easiest way between two regions, with both ends; steep land counts as longer. `travel` is an `LF_TRAVEL_` value.
// `found` is the number of regions on it, and 0 if there is no way. Room for `region_count` is always enough.
LfStatus lf_atlas_path(const struct LfWorld *world,
                       size_t from,
                       size_t to,
                       uint32_t travel,
                       uint32_t *regions,
                       size_t capacity,
                       size_t *found);

// Starts to bake a copy of the recipe on the context's threads, and returns at once. With `cell_m` it bakes a window. The
// context keeps the stages of its last bake, and redoes only those that a changed key acts on. Any thread may call it;
// a context's bakes run in turn.
LfStatus lf_bake_start(const struct LfContext *context,
                       const struct LfRecipe *recipe,
                       struct LfBake **bake);

// Starts to make a copy of a world with the `layers` and `names` of the recipe, whose other keys play no part. It has
// the bits of a full bake, and skips the erosion unless the rules read masks that the world has not stored. For those it
// refuses a world of an earlier generator. A world from bytes needs its masks, and for a full bake's hash its plates and
// its atlas too.
LfStatus lf_bake_start_repaint(const struct LfContext *context,
                               const struct LfWorld *world,
                               const struct LfRecipe *recipe,
                               struct LfBake **bake);

// How far a bake has come. It does not wait.
LfStatus lf_bake_progress(const struct LfBake *bake, struct LfProgress *progress);

// Asks a bake to stop, and returns at once. Unless it had finished, `lf_bake_wait` gives `LF_STATUS_CANCELLED`.
LfStatus lf_bake_cancel(const struct LfBake *bake);

// Waits for a bake to end, and gives its world or its failure. Each call gives a new handle to the same world.
LfStatus lf_bake_wait(const struct LfBake *bake, struct LfWorld **world);

// Cancels the bake if it still runs, and waits for it to stop.
void lf_bake_destroy(struct LfBake *bake);

// Where each contact is at the frame's time, carried along its velocity as `lf_tracker_frame` carries it. Look for the
// ground along `up` to stand a contact on it.
LfStatus lf_view_locate(const struct LfSpace *space,
                        const struct LfCamera *camera,
                        const struct LfFrame *frame,
                        const struct LfContact *contacts,
                        struct LfLocation *locations,
                        size_t count);

// Gives the lines of sight whose turn it is, as `lf_tracker_hide_behind_terrain` would choose them, for you to test
// against any geometry. Each ends `clearance_m` above its contact. `lines` has room for `count`, of which at most
// `max_tests` are written.
LfStatus lf_tracker_sight_lines(struct LfTracker *tracker,
                                double clearance_m,
                                uint32_t max_tests,
                                const struct LfContact *contacts,
                                const struct LfIcon *icons,
                                struct LfSightLine *lines,
                                size_t count,
                                size_t *line_count);

// Takes back the lines of `lf_tracker_sight_lines`, and swaps `LF_ICON_VISIBLE` for `LF_ICON_BEHIND_TERRAIN` on every
// icon whose last line was blocked, or that has not had one. Use these two or `lf_tracker_hide_behind_terrain`, not both.
LfStatus lf_tracker_hide_blocked(struct LfTracker *tracker,
                                 const struct LfSightLine *lines,
                                 size_t line_count,
                                 struct LfIcon *icons,
                                 size_t count);

// Turns an icon along a level course, in degrees clockwise from north. `rotation` holds the previous one, and keeps
// it where there is no answer: for a course along the line of sight, or a position that is not finite.
LfStatus lf_view_course_rotation(const struct LfSpace *space,
                                 const struct LfCamera *camera,
                                 uint32_t mode,
                                 const struct LfVector *position,
                                 double course_deg,
                                 struct LfRotation *rotation);

// As `lf_view_course_rotation`, along a direction or velocity. One of no length has no answer.
LfStatus lf_view_direction_rotation(const struct LfSpace *space,
                                    const struct LfCamera *camera,
                                    uint32_t mode,
                                    const struct LfVector *position,
                                    const struct LfVector *direction,
                                    struct LfRotation *rotation);

// Sets `shown` to `next`, unless that is unknown or less than `deadband_rad` from it. Half a degree is usual.
LfStatus lf_rotation_stabilise(struct LfRotation *shown, const struct LfRotation *next, double deadband_rad);

// 0 where the planet is behind a position, 1 where the sky is, and smooth within `feather_rad` of the horizon.
// 0.019 is usual. From on or below the surface, and on a flat world, the horizon is at eye level.
LfStatus lf_view_sky_factor(const struct LfSpace *space,
                            const struct LfCamera *camera,
                            const struct LfVector *position,
                            double feather_rad,
                            double *out);

// Whether the planet is in the way. From below the lowest ground, it hides everything under eye level.
LfStatus lf_view_is_below_horizon(const struct LfSpace *space,
                                  const struct LfCamera *camera,
                                  const struct LfVector *position,
                                  bool *out);

// Turns objects towards the camera. `facing` is an `LF_FACING_` value; `axis` may be null unless that needs it.
// Where the camera is straight above an object or on its axis, the camera's own up settles the turn.
LfStatus lf_view_face(const struct LfSpace *space,
                      const struct LfCamera *camera,
                      uint32_t facing,
                      const struct LfVector *axis,
                      const struct LfVector *positions,
                      struct LfFacing *out,
                      size_t count);

// Swaps `LF_ICON_VISIBLE` for `LF_ICON_BEHIND_TERRAIN` on the icons of the latest frame that the world's ground hides.
// Call it before `lf_tracker_declutter`. `engine_to_map` takes the engine's space to the world's metres.
//
// Both ends of a line of sight are taken to be at least `clearance_m` above the ground, so that a contact which stands
// on it or a little under it can be seen. At most `max_tests` lines are tested: those of icons that have just appeared,
// then the others in turn. An icon keeps its last answer until its next turn, and is hidden until its first.
// The first ray at a world allocates its index.
LfStatus lf_tracker_hide_behind_terrain(struct LfTracker *tracker,
                                        const struct LfWorld *world,
                                        const struct LfMatrix *engine_to_map,
                                        double clearance_m,
                                        uint32_t max_tests,
                                        const struct LfContact *contacts,
                                        struct LfIcon *icons,
                                        size_t count);

// The exact mode, time 0, a deadband of half a degree, a feather of 0.019 rad, a margin of 24 px and a carry of 30 s.
LfStatus lf_frame_default(struct LfFrame *out);

// A tracker with room for `room` contacts. Its calls allocate only when a frame has more than there is room for.
LfStatus lf_tracker_create(size_t room, struct LfTracker **out);

// Frees a tracker, and with it all that it remembers of the contacts.
void lf_tracker_destroy(struct LfTracker *tracker);

// Writes each contact's icon at the same index. A bad contact is flagged, and spoils no other. Contacts may come, go
// and change places, but it is fastest while they keep their order.
LfStatus lf_tracker_frame(struct LfTracker *tracker,
                          const struct LfSpace *space,
                          const struct LfCamera *camera,
                          const struct LfFrame *frame,
                          const struct LfContact *contacts,
                          struct LfIcon *icons,
                          size_t count);

// Sets `LF_ICON_LABELLED` on the visible icons of the latest frame whose labels are wholly on the screen and overlap
// neither `keep_out` nor a label of higher priority. So that nothing flickers, a label that is showing wins against
// its equals, a new one needs a few pixels more room, and one that has lost its place stays away for 30 calls.
LfStatus lf_tracker_declutter(struct LfTracker *tracker,
                              const struct LfRect *keep_out,
                              size_t keep_out_count,
                              const struct LfLabel *labels,
                              struct LfIcon *icons,
                              size_t count);

// The index of the visible icon nearest to a pixel, or `count` if none is within `radius_px`.
LfStatus lf_icons_pick(const struct LfIcon *icons, size_t count, float x_px, float y_px, float radius_px, size_t *out);

// Draws one row of square cells of 8 to 512 pixels, each with an icon that points up: white with a black rim, to be
// tinted. A pixel is three equal greys and then alpha, so `size` must be 4 x `LF_ICON_SHEET_CELLS` x `cell_px` squared.
LfStatus lf_icons_draw_sheet(uint32_t cell_px, uint8_t *bytes, size_t size);

// Notes where the latest frame's contacts are, and gives the pieces of their trails that may be on the screen, up to 33
// for each. They last until the next call with this tracker. A trail reaches back for its contact's `lengths_s`; 0 is
// none. A contact that is missing from a call loses its trail, and one that is behind terrain shows none. It allocates.
LfStatus lf_tracker_trails(struct LfTracker *tracker,
                           const struct LfContact *contacts,
                           const float *lengths_s,
                           const struct LfIcon *icons,
                           size_t count,
                           const struct LfTrailSegment **segments,
                           size_t *segment_count);

// Unreal's flat level: centimetres, with x east, y south and z up.
LfStatus lf_space_flat(struct LfSpace *out);

// The Earth, for an engine that works in Earth-centred, Earth-fixed metres. The lowest ground is at 0.
LfStatus lf_space_wgs84(struct LfSpace *out);

// Sets a planet's `engine_to_planet` for an Unreal level whose origin is at `geodetic`: degrees east, degrees north
// and metres up. There the level's x is east, y south and z up, in centimetres.
LfStatus lf_space_set_origin(struct LfSpace *space, const struct LfVector *geodetic);

// The engine's position for `geodetic`: degrees east, degrees north and metres above the ellipsoid.
LfStatus lf_space_position(const struct LfSpace *space, const struct LfVector *geodetic, struct LfVector *out);

// A number that stays the same while the view does, so that work can be skipped. For `LF_ROTATION_EXACT` it notices
// 1 cm of movement, 0.0001 rad of turn, zoom and the viewport's size; for the other modes, 10 m and 0.001 rad.
LfStatus lf_view_signature(const struct LfSpace *space, const struct LfCamera *camera, uint32_t mode, uint64_t *out);

// A view of a buffer. A zero byte follows it, which `size` does not count, so text can be used as a C string.
LfStatus lf_buffer_view(const struct LfBuffer *buffer, const uint8_t **data, size_t *size);

// Frees a buffer. Its view ends with it.
void lf_buffer_destroy(struct LfBuffer *buffer);

// Starts `threads` threads, or with 0 one for each core. `flags` is 0, or `LF_CONTEXT_` flags joined with `|`.
LfStatus lf_context_create(uint32_t threads, uint32_t flags, struct LfContext **context);

// Limits what a context keeps between bakes: the plan of the last world, and the detail that was made of it. With them, a
// further window, or a bake after a small change, is quick. The default is 384 MB, and 0 keeps nothing. It does not wait.
LfStatus lf_context_limit_cache(const struct LfContext *context,
                                uint64_t bytes);

// Once a context and its bakes are destroyed, its threads have ended and the library can be unloaded.
void lf_context_destroy(struct LfContext *context);

// Supplies a copy of a file's bytes under the `path` that the recipe uses for it, so that it is not read from disk.
// The file's sidecars and fellow tiles must then be supplied too; `lf_file_goes_with` tells which they are.
LfStatus lf_recipe_add_file(struct LfRecipe *recipe, const char *path, const uint8_t *bytes, size_t size);

// Whether the file called `other` is read along with the heightmap called `name` in the same folder: as itself, as a
// sidecar, or as a tile of the same set. Both are names without a folder. It reads no file.
LfStatus lf_file_goes_with(const char *name, const char *other, bool *goes_with);

// Lets the recipe read files in `folder` and below it, and nowhere else. Its paths then count from that folder, and
// neither `..`, an absolute path nor a link leads out of it.
LfStatus lf_recipe_allow_folder(struct LfRecipe *recipe, const char *folder);

// Makes it an error for the recipe to name a file that was not supplied. One from `lf_recipe_parse` starts out so.
LfStatus lf_recipe_forbid_disk(struct LfRecipe *recipe);

// Supplies a copy of an image for a `key` that names a file, such as `heightmap.file` or `sketch.land`, and sets that
// key. `format` is one of `LF_PIXELS_`. The `size` bytes are whole rows of `width` pixels, the northern first.
LfStatus lf_recipe_set_image(struct LfRecipe *recipe,
                             const char *key,
                             uint32_t format,
                             uint32_t width,
                             const uint8_t *pixels,
                             size_t size);

// Reads the recipe's `heightmap.file` without baking it. `report` may be null; it gets what the file holds, what a
// bake must still be told and what it would repair, as UTF-8 with a sentence to a line.
LfStatus lf_recipe_inspect_heightmap(const struct LfRecipe *recipe,
                                     const struct LfContext *context,
                                     struct LfHeightmapInfo *info,
                                     struct LfBuffer **report);

// A chunk of the ground to draw. Chunks are `cells` (1 to 1024) cells a side and counted from the north-west; the last
// in a row or column may be cut short. Level 0 has every vertex, and each level keeps half as many along each axis.
// The rim keeps all of them, so chunks at any levels meet without cracks.
LfStatus lf_world_surface_mesh(const struct LfWorld *world,
                               uint32_t cells,
                               uint32_t x,
                               uint32_t y,
                               uint32_t level,
                               struct LfMesh **mesh);

// Only the positions and triangles of a chunk at level 0.
LfStatus lf_world_collision_mesh(const struct LfWorld *world,
                                 uint32_t cells,
                                 uint32_t x,
                                 uint32_t y,
                                 struct LfMesh **mesh);

// The surface of a river. On a wrapping map, water is cut at the seam and lies wholly on the map.
LfStatus lf_world_river_mesh(const struct LfWorld *world, size_t index, struct LfMesh **mesh);

// The surface of a lake.
LfStatus lf_world_lake_mesh(const struct LfWorld *world, size_t index, struct LfMesh **mesh);

// A plane at sea level that reaches `margin_m` beyond the map's edges. It has no vertices if the map has no sea.
LfStatus lf_world_sea_mesh(const struct LfWorld *world, double margin_m, struct LfMesh **mesh);

// A view of a mesh's vertices, triangles and paint weights.
LfStatus lf_mesh_view(const struct LfMesh *mesh, struct LfMeshView *view);

// Frees a mesh. Its view ends with it.
void lf_mesh_destroy(struct LfMesh *mesh);

// The height of the ground at each point, on the triangles of the meshes at level 0.
LfStatus lf_world_sample_heights(const struct LfWorld *world,
                                 const struct LfPoint *points,
                                 double *heights_m,
                                 size_t count);

// The height, normal, water, biome and main layer at each point.
LfStatus lf_world_sample_ground(const struct LfWorld *world,
                                const struct LfPoint *points,
                                struct LfGround *samples,
                                size_t count);

// The weight of one layer at each point, from 0 to 1.
LfStatus lf_world_sample_layer(const struct LfWorld *world,
                               size_t index,
                               const struct LfPoint *points,
                               float *weights,
                               size_t count);

// The value of one mask at each point, from 0 to 1.
LfStatus lf_world_sample_mask(const struct LfWorld *world,
                              size_t index,
                              const struct LfPoint *points,
                              float *values,
                              size_t count);

// The nearest river to each point. On a wrapping map it may lie over the seam, at an x outside the map.
LfStatus lf_world_nearest_rivers(const struct LfWorld *world,
                                 const struct LfPoint *points,
                                 struct LfNearestRiver *rivers,
                                 size_t count);

// Casts rays at the ground; water does not stop them. One that starts under the ground hits at once, and one that only
// touches it misses. There is no ground beyond the edge of the map. A ray is followed 64 times round a wrapping one.
LfStatus lf_world_cast_rays(const struct LfWorld *world, const struct LfRay *rays, struct LfRayHit *hits, size_t count);

// Fills a rule with the defaults, for the caller to change.
LfStatus lf_scatter_rule_default(struct LfScatterRule *rule);

// The points from the west and north sides of a rectangle up to, but not on, its east and south sides. Rectangles share
// out one map-wide pattern, so they meet without seams. One may hold up to 2^24 squares of the spacing. Points
// under an edit of the kind `clear` are left out.
LfStatus lf_world_scatter(const struct LfWorld *world,
                          const struct LfScatterRule *rule,
                          double west_m,
                          double north_m,
                          double east_m,
                          double south_m,
                          struct LfScatter **scatter);

// A view of the points, in the order of their ids except over a seam.
LfStatus lf_scatter_view(const struct LfScatter *scatter, const struct LfScatterPoint **points, size_t *count);

// Frees scattered points. Their view ends with them.
void lf_scatter_destroy(struct LfScatter *scatter);

// Fills a rule with the defaults, for the caller to change.
LfStatus lf_site_rule_default(struct LfSiteRule *rule);

// Finds up to `capacity` (at most `LF_MAX_SITES`) level, dry sites that can all be reached from each other on foot, and says in
// `found` how many. It reads the whole map, so call it once and not every frame.
LfStatus lf_world_find_sites(const struct LfWorld *world,
                             const struct LfContext *context,
                             const struct LfSiteRule *rule,
                             struct LfPoint *sites,
                             size_t capacity,
                             size_t *found);

// How many presets there are.
LfStatus lf_preset_count(size_t *count);

// A preset's name and a line about it, which last for ever. The first is the default.
LfStatus lf_preset(size_t index, struct LfText *name, struct LfText *summary);

// A preset's recipe. `preset` may be null, for the default one.
LfStatus lf_recipe_create(const char *preset, struct LfRecipe **recipe);

// Reads the bytes of a TOML recipe. They may be anyone's, so it reads no file from disk: supply those that it names
// with `lf_recipe_add_file`, or call `lf_recipe_allow_folder`.
LfStatus lf_recipe_parse(const uint8_t *bytes, size_t size, struct LfRecipe **recipe);

// Reads a TOML recipe from a file. Files that it names are relative to it, and are read when it is baked.
LfStatus lf_recipe_load(const char *path, struct LfRecipe **recipe);

// Changes one key. `key` is a path such as "unreal.headroom", in which a list's items count from 0 and the number
// after the last adds one. `value` is TOML, but text needs no quotes.
LfStatus lf_recipe_set(struct LfRecipe *recipe, const char *key, const char *value);

// The value at a key path, as JSON. An empty `key` gives the whole recipe.
LfStatus lf_recipe_get(const struct LfRecipe *recipe, const char *key, struct LfBuffer **json);

// Sets `unreal.low_m` and `unreal.high_m` so that a bake has the height codes of a landscape actor with this Z location
// and Z scale. A bake whose land does not fit fails with `LF_STATUS_INVALID_INPUT`, and names the range that it needs.
LfStatus lf_recipe_pin_height_range(struct LfRecipe *recipe, double location_z_cm, double scale_z);

// The recipe as TOML, with every key filled in.
LfStatus lf_recipe_to_toml(const struct LfRecipe *recipe, struct LfBuffer **toml);

// The JSON Schema of recipes: each key's type, range, default and help text, and its `unit`.
LfStatus lf_recipe_schema(struct LfBuffer **json);

// Frees a recipe. A bake that was started from it goes on.
void lf_recipe_destroy(struct LfRecipe *recipe);

// Why this thread's last failed call failed, or "" if none has. It lasts until the thread's next failure.
const char *lf_last_error(void);

// The bytes of a `world.lfw`. Heights, biomes, water, the recipe and the hash are always kept. `channels` says what
// else is: 0, or `LF_CHANNEL_` flags joined with `|`.
LfStatus lf_world_to_bytes(const struct LfWorld *world,
                           const struct LfContext *context,
                           uint32_t channels,
                           struct LfBuffer **buffer);

// Reads the bytes of a `world.lfw`, and keeps no hold on them.
LfStatus lf_world_from_bytes(const struct LfContext *context,
                             const uint8_t *bytes,
                             size_t size,
                             struct LfWorld **world);

// Starts to stream a copy of a recipe that has `cell_m`. Its `size`, from 64 to 505, is that of a chunk's window. The call
// reads the recipe's files, and leaves the plan to `threads` threads of its own, or with 0 one for each core. Viewers get
// at most `max_chunks` chunks, which is from 64 to 65536.
LfStatus lf_stream_start(const struct LfRecipe *recipe,
                         uint32_t threads,
                         uint32_t max_chunks,
                         struct LfStream **stream);

// Call it each frame. It replaces the viewers, and lists the chunks that are drawn or solid now, the most urgent first.
// A `capacity` of `max_chunks` is always enough. It does not wait, and fails only for good, if a chunk could not be baked.
LfStatus lf_stream_update(const struct LfStream *stream,
                          const struct LfViewer *viewers,
                          size_t count,
                          struct LfChunk *chunks,
                          size_t capacity,
                          struct LfStreamState *state);

// A new handle to the window of a chunk that the last update listed. It outlives the chunk and the stream. Its positions
// count from its own `origin_m`, and its recipe lists only the edits that reach it.
LfStatus lf_stream_window(const struct LfStream *stream,
                          const struct LfChunk *chunk,
                          struct LfWorld **world);

// The finest chunk at a point of the whole world, or the nearest one, and its window with every edit so far. If it is not
// there, the call waits while it is baked before any other. So queries get the same answer wherever the viewers are.
LfStatus lf_stream_wait_at(const struct LfStream *stream,
                           const struct LfPoint *point,
                           struct LfChunk *chunk,
                           struct LfWorld **world);

// Bakes a window that covers a rectangle of the whole world, with every edit so far, for queries that reach further than a
// chunk: sites, rays, rivers and scatter. It has the cell of `level`, or of the coarsest, and is at most 2011 across. The call waits
// for it, so make it in the background; it runs on further threads, and holds up no viewer's ground.
LfStatus lf_stream_area(const struct LfStream *stream,
                        double west_m,
                        double north_m,
                        double east_m,
                        double south_m,
                        uint32_t level,
                        struct LfWorld **world);

// Where in the whole world the scatter point with an id lies. Only the rule's seed and spacing count, and no ground is
// needed. An edit of the kind `clear` with a radius of 0.01 m there removes that point.
LfStatus lf_stream_locate_scatter(const struct LfStream *stream,
                                  const struct LfScatterRule *rule,
                                  uint64_t id,
                                  struct LfPoint *point);

// Appends to the recipe's `edits`, and has the chunks that they reach baked anew. `edits` is a TOML list, such as
// `[{kind = "lower", points_m = [[700, 3500]], radius_m = 8, height_m = 3}]`. If one of them is refused, none is added.
LfStatus lf_stream_add_edits(const struct LfStream *stream, const char *edits);

// The mesh of a chunk, from its window and in that window's positions. `flags` is 0 or `LF_MESH_SKIRT`.
LfStatus lf_world_chunk_mesh(const struct LfWorld *world,
                             const struct LfChunk *chunk,
                             uint32_t flags,
                             struct LfMesh **mesh);

// The vertices and triangles of `lf_world_chunk_mesh`, with the heights, normals and paint of `coarser`: the window of a
// chunk that holds this one. It looks like that chunk, so a blend between the two meshes hides a change of level.
LfStatus lf_world_draped_chunk_mesh(const struct LfWorld *world,
                                    const struct LfChunk *chunk,
                                    const struct LfWorld *coarser,
                                    uint32_t flags,
                                    struct LfMesh **mesh);

// The sea, lakes and rivers of a chunk as one mesh, in its window's positions. It ends where the next chunk's begins, so
// a translucent material shows no seam. It has no triangles if the chunk is dry.
LfStatus lf_world_chunk_water_mesh(const struct LfWorld *world,
                                   const struct LfChunk *chunk,
                                   struct LfMesh **mesh);

// Stops the stream's threads, and waits for them.
void lf_stream_destroy(struct LfStream *stream);

// Pass `LF_API_VERSION` at start-up, to find a stale library before it is used.
LfStatus lf_check_version(uint32_t api_version);

// The library's release, such as "1.2.0".
const char *lf_version(void);

// The generator's version. Two libraries with the same one bake the same world from a recipe.
uint32_t lf_generator_version(void);

// The legal size nearest to `width` by `height` vertices: the one that a recipe of that size bakes.
LfStatus lf_layout_nearest(uint32_t width, uint32_t height, struct LfLayout *layout);

// A world's size, heights, placement in Unreal and hash, and how many of each thing it holds.
LfStatus lf_world_info(const struct LfWorld *world, struct LfWorldInfo *info);

// A sentence for the designer, such as that the size was changed.
LfStatus lf_world_warning(const struct LfWorld *world, size_t index, struct LfText *warning);

// A copy of the recipe that bakes this world. The files that it names are under `inputs/`, as in a bake's folder, and
// come with it unless the world was read from bytes.
LfStatus lf_world_recipe(const struct LfWorld *world, struct LfRecipe **recipe);

// Frees a world. The views of its grids and names end with it.
void lf_world_destroy(struct LfWorld *world);

// Writes what `landforge export` would, straight into the folder `path`. It replaces only files that are as an earlier
// export left them, and fails before any work if another is in the way. `order` may be null. `report` is JSON: `files`,
// `mesh` with `triangles` and `error_m`, `points` and `warnings`.
LfStatus lf_world_export(const struct LfWorld *world,
                         const struct LfContext *context,
                         const char *path,
                         const struct LfExport *order,
                         struct LfBuffer **report);

// Draws an `LF_PICTURE_` kind of picture; `max_side` is from 8 to 8192. Each pixel is four bytes, as in Unreal's
// `FColor`: blue, green and red in sRGB, and 255.
LfStatus lf_world_picture(const struct LfWorld *world,
                          const struct LfContext *context,
                          uint32_t kind,
                          uint32_t max_side,
                          uint32_t *width,
                          uint32_t *height,
                          struct LfBuffer **pixels);

// Writes the folder that `landforge bake` would. Its files appear all together or not at all, and replace only those
// of an earlier bake. If that would lose what cannot be made again, it fails with `LF_STATUS_NEEDS_CONSENT`. A world
// from bytes has no input files: the folder's own then stay, and `meta.json` gets a warning.
// `options` may be null.
LfStatus lf_world_write_folder(const struct LfWorld *world,
                               const struct LfContext *context,
                               const char *path,
                               const struct LfFolderOptions *options);

// Reads the world of a bake's folder, from its `world.lfw`.
LfStatus lf_world_read_folder(const struct LfContext *context, const char *path, struct LfWorld **world);

// A view of the `width * height` height codes, as Unreal holds them. The height in centimetres is
// `location_cm[2] + (code - 32768) * scale[2] / 128`.
LfStatus lf_world_heights(const struct LfWorld *world, const uint16_t **codes);

// A view of the `width * height` biome codes, which `lf_biome_name` names.
LfStatus lf_world_biomes(const struct LfWorld *world, const uint8_t **codes);

// A biome's name in recipes, such as "tundra". Codes count from 0, and the name lasts for ever.
LfStatus lf_biome_name(uint32_t code, struct LfText *name);

// A view of one paint layer, by an index below the world's `layer_count`.
LfStatus lf_world_layer(const struct LfWorld *world, size_t index, struct LfLayer *layer);

// A view of one mask, by an index below the world's `mask_count`. On a map of over 5000 by 5000 vertices, the first view
// of each mask unpacks it, which takes time and a byte for each vertex.
LfStatus lf_world_mask(const struct LfWorld *world,
                       size_t index,
                       struct LfMask *mask);

// One of the planet's plates, by an index below the world's `plate_count`.
LfStatus lf_world_plate(const struct LfWorld *world, size_t index, struct LfPlate *plate);

// One contact between two plates, by an index below the world's `boundary_count`.
LfStatus lf_world_boundary(const struct LfWorld *world, size_t index, struct LfBoundary *boundary);

// Copies a boundary's `point_count` points. A closed line ends on a copy of its first.
LfStatus lf_world_boundary_points(const struct LfWorld *world,
                                  size_t index,
                                  struct LfBoundaryPoint *points,
                                  size_t capacity);

// 1600 x 900 pixels from 1.7 m over the world's corner, looking north. Set `struct_size` first.
LfStatus lf_viewpoint_default(struct LfViewpoint *viewpoint);

// Draws what `landforge view` would, in some seconds. Pixels are as `lf_world_picture` gives them.
LfStatus lf_world_view(const struct LfWorld *world,
                       const struct LfContext *context,
                       const struct LfViewpoint *viewpoint,
                       struct LfBuffer **pixels);

// One river, by an index below the world's `river_count`.
LfStatus lf_world_river(const struct LfWorld *world, size_t index, struct LfRiver *river);

// Copies a river's `point_count` points, source first. X stays continuous over the seam of a wrapping map.
LfStatus lf_world_river_points(const struct LfWorld *world, size_t index, struct LfRiverPoint *points, size_t capacity);

// One lake, by an index below the world's `lake_count`.
LfStatus lf_world_lake(const struct LfWorld *world, size_t index, struct LfLake *lake);

// Copies the `point_count` points of a lake's shore. The first is not repeated at the end.
LfStatus lf_world_lake_outline(const struct LfWorld *world, size_t index, struct LfPoint *points, size_t capacity);

// One of the world's `basin_count` basins.
LfStatus lf_world_basin(const struct LfWorld *world, size_t index, struct LfBasin *basin);

// Copies the `point_count` points of a basin's outline. The first is not repeated at the end.
LfStatus lf_world_basin_outline(const struct LfWorld *world, size_t index, struct LfPoint *points, size_t capacity);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LANDFORGE_H */

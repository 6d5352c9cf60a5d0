//! A streamed world is made of ordinary windows, the same on every machine.

use glam::DVec2;
use landforge_bake::Request;
use landforge_bake::context::Context;
use landforge_bake::stream::Stream;
use landforge_runtime::Runtime;
use landforge_runtime::scatter::ScatterRule;
use landforge_runtime::stream::{Listed, Viewer};
use landforge_store::recipe;

use crate::native::{Program, output_of};

const WORLD: &str = "preset = 'alpine'\nextent_km = 2\ncell_m = 4\nsize = 64\n";

fn request(more: &str) -> Request {
    recipe::parse(format!("{WORLD}{more}").as_bytes(), "the recipe").unwrap().into()
}

fn start(more: &str) -> Stream {
    Stream::start(Context::new(1, true).unwrap(), &request(more), 200).unwrap()
}

fn viewer() -> Viewer {
    Viewer { at_m: DVec2::new(730.0, 980.0), detail_m: 100.0, solid_m: 50.0, ..Viewer::default() }
}

/// Each chunk with its window's hash, once none is pending.
fn settled(stream: &Stream) -> Vec<(Listed, u64)> {
    loop {
        let update = stream.update(&[viewer()]).unwrap();
        if update.pending == 0 {
            return update
                .chunks
                .into_iter()
                .map(|chunk| (chunk, stream.window(chunk.node).unwrap().world.hash))
                .collect();
        }
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

#[test]
fn a_chunk_is_the_ordinary_window_whether_it_was_loaded_or_not() {
    let stream = start("");
    let node = stream.tree().finest_at(viewer().at_m);
    let (id, asked) = stream.wait_for(node).unwrap();
    let (first, hash) = settled(&stream)[0];
    assert_eq!((first.node.level, stream.wait_for(node).unwrap().0), (0, id));
    assert_eq!(hash, stream.wait_for(first.node).unwrap().1.world.hash);
    let window = request("window_m = [484, 972]");
    let baked = Context::new(1, true).unwrap().start(move |worker| window.bake(worker)).unwrap().join().unwrap();
    assert!(asked.world == baked.world);
}

#[test]
fn edits_at_run_time_give_the_ground_of_a_machine_that_joins_later() {
    let dig = "{kind = 'lower', points_m = [[760, 1010]], radius_m = 20, height_m = 5}";
    let others = "{kind = 'level', points_m = [[900, 900]], radius_m = 30}, \
                  {kind = 'smooth', points_m = [[540, 1100]], radius_m = 40}, \
                  {kind = 'paint', points_m = [[700, 950]], radius_m = 9, layer = 'Rock'}";
    let out_of_range = "{kind = 'raise', points_m = [[1900, 100]], radius_m = 90, height_m = 9000}";
    let stream = start("");
    let mut before = settled(&stream);
    let mut all = Vec::new();
    for edits in [dig, others, out_of_range] {
        stream.add_edits(&format!("[{edits}]")).unwrap();
        all.push(edits);
        let (after, late) = (settled(&stream), settled(&start(&format!("edits = [{}]", all.join(", ")))));
        assert!(after.iter().map(|chunk| chunk.1).eq(late.iter().map(|chunk| chunk.1)), "{edits}");
        let kept = after.iter().filter(|chunk| before.contains(chunk)).count();
        assert!(if edits == out_of_range { kept == 0 } else { (1..after.len()).contains(&kept) }, "{edits}");
        before = after;
    }
}

#[test]
fn a_bad_recipe_or_edit_is_refused_and_a_stream_can_be_dropped_at_any_time() {
    let refusal = |key: &str, value: &str| {
        let mut request = request("");
        request.set(key, value).unwrap();
        Stream::start(Context::new(1, true).unwrap(), &request, 200).unwrap_err().to_string()
    };
    assert!(refusal("size", "1009").contains("from 64 to 505"));
    assert!(refusal("cell_m", "0").contains("cell_m") && refusal("cell_m", "900").contains("cell_m"));
    let stream = start("");
    let good = "{kind = 'lower', points_m = [[7, 7]], radius_m = 9, height_m = 1}";
    for bad in ["{kind = 'lower', points_m = [[7, 7]]}", "{kind = 'paint', points_m = [[7, 7]], radius_m = 9}", "7"] {
        assert!(stream.add_edits(&format!("[{good}, {bad}]")).is_err(), "{bad}");
    }
    assert!(stream.wait_for(stream.tree().finest_at(DVec2::ZERO)).unwrap().1.world.recipe.edits.is_empty());
    drop(start(""));
}

#[test]
fn neighbours_share_their_edge_and_one_pattern_of_scatter() {
    let stream = start("");
    let [west, east] = [700.0, 750.0].map(|x_m| stream.tree().finest_at(DVec2::new(x_m, 1000.0)));
    let [west, east] = [west, east].map(|node| {
        let world = stream.wait_for(node).unwrap().1.world;
        let origin_m = DVec2::from(world.origin_m);
        let mesh =
            landforge_runtime::mesh::part(&world.heights, &world.layers, stream.tree().part(node), false).unwrap();
        let vertices = mesh.positions_m.iter().map(|at_m| at_m + origin_m.extend(0.0)).zip(mesh.normals);
        let edge: Vec<_> = vertices.filter(|(at_m, _)| at_m.x == 732.0).collect();

        let rule =
            ScatterRule { spacing_m: 2.0, slope_deg: [0.0, 90.0], water_depth_m: [0.0, 1e4], ..ScatterRule::default() };
        let overlap_m = [DVec2::new(728.5, 976.0), DVec2::new(735.5, 1220.0)].map(|corner_m| corner_m - origin_m);
        let points = Runtime::new(world).scatter(&rule, None, overlap_m).unwrap();
        (edge, Vec::from_iter(points.iter().map(|point| (point.id, point.at_m.truncate() + origin_m))))
    });
    assert!(west.0.len() == 62 && west.1.len() > 100 && west == east);
}

#[cfg(unix)]
#[test]
fn the_flight_example_flies() {
    let printed = output_of(Program::build("examples/flight.c", &[]).command().args(["0.2", "0.6"]));
    assert!(printed.contains("Flew 0.2 km, dug 1 pits") && printed.contains("longest wait"), "{printed}");
}

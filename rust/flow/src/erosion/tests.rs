use landforge_grid::noise::Seed;
use landforge_grid::{Grid, Job, Shape};

use super::*;
use crate::{Below, Network, Routing};

const MAP: Shape = Shape { width: 90, height: 110, cell_m: 20.0, wrap_x: true };
const RIVERS: StreamPower = StreamPower { erodibility: 2e-5, area_exponent: 0.5, slope_exponent: 1.0 };
const SCHEMES: [Scheme; 3] = [Scheme::Steepest, Scheme::Paired { exponent: 1.1 }, Scheme::Shared { exponent: 4.0 }];
const UPLIFT_M_YR: f32 = 1e-3;

fn grid<T: Copy + Send + Sync + bytemuck::Zeroable>(shape: Shape, value: impl Fn(usize, usize) -> T + Sync) -> Grid<T> {
    Grid::from_fn(&Job::default(), shape, value).unwrap()
}

fn rough(shape: Shape) -> Grid<f32> {
    grid(shape, |x, y| 30.0 * Seed::new(1).at(x as i32, y as i32))
}

fn model(scheme: Scheme) -> Model {
    Model { rivers: RIVERS, scheme, diffusivity_m2_yr: 0.0, max_slope: None }
}

#[test]
fn a_cut_solves_its_equation_for_any_exponent() {
    let below = Below { value: 0.0, length_m: 14.0 };
    for exponent in [0.3, 2.0 / 3.0, 1.0, 1.01, 1.5, 2.0, 4.0] {
        for depth_m in [0.0, 1e-3, 1.0, 50.0, 1e6] {
            let height = cut(9.0, below, depth_m, exponent);
            let lost = depth_m * libm::powf(height / below.length_m, exponent);
            assert!((height + lost - 9.0).abs() < 1e-4, "{height} for n = {exponent} and {depth_m} m");
        }
        assert_eq!(cut(-1.0, below, 5.0, exponent), -1.0, "a lake bed is not cut");
    }
}

#[test]
fn a_river_settles_on_the_exact_profile() {
    let (job, shape) = (Job::default(), Shape { width: 1, wrap_x: false, ..MAP });
    let (fixed, uplift) = (grid(shape, |_, y| y == 0), grid(shape, |_, _| UPLIFT_M_YR));
    for scheme in SCHEMES {
        for slope_exponent in [0.7, 1.0, 2.0] {
            let model = Model { rivers: StreamPower { slope_exponent, ..RIVERS }, ..model(scheme) };
            let (mut stepper, mut height) = (Stepper::new(model, shape).unwrap(), grid(shape, |_, y| y as f32));
            (0..100).for_each(|_| stepper.step(&job, &mut height, &fixed, &uplift, 1e6).unwrap());
            for y in 1..shape.height {
                let area_m2 = 400.0 * (shape.height - y) as f32;
                let exact = libm::powf(UPLIFT_M_YR / (2e-5 * area_m2.sqrt()), 1.0 / slope_exponent);
                let slope = (height[y] - height[y - 1]) / 20.0;
                assert!((slope / exact - 1.0).abs() < 1e-3, "{slope} for {exact}: {scheme:?}, n = {slope_exponent}");
            }
        }
    }
}

#[test]
fn a_step_of_any_length_stays_between_base_level_and_the_start() {
    let (job, fixed, uplift) = (Job::default(), grid(MAP, |x, y| MAP.on_edge(x, y)), grid(MAP, |_, _| 0.0));
    for scheme in SCHEMES {
        let (start, mut height) = (rough(MAP), rough(MAP));
        Stepper::new(model(scheme), MAP).unwrap().step(&job, &mut height, &fixed, &uplift, 1e12).unwrap();
        assert!(
            height != start && height.values().iter().zip(start.values()).all(|(new, &old)| (0.0..=old).contains(new))
        );
        assert_eq!(height.row(0), start.row(0));
    }
}

#[test]
fn steps_have_the_same_bits_on_any_threads_and_vectors() {
    let shape = Shape { width: 300, height: 200, ..MAP };
    let (fixed, uplift) = (grid(shape, |x, y| shape.on_edge(x, y)), grid(shape, |_, _| UPLIFT_M_YR));
    for scheme in SCHEMES {
        let evolve = |(threads, vector_code): (usize, bool)| {
            let model = Model { diffusivity_m2_yr: 0.02, max_slope: Some(0.6), ..model(scheme) };
            let (job, mut stepper, mut height) =
                (Job::new(vector_code), Stepper::new(model, shape).unwrap(), rough(shape));
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| (0..4).for_each(|_| stepper.step(&job, &mut height, &fixed, &uplift, 5e3).unwrap()));
            height
        };
        let [one, two, seven] = [(1, false), (2, true), (7, true)].map(evolve);
        assert!(one == two && one == seven, "{scheme:?}");
    }
}

#[test]
fn diffusion_keeps_the_soil_and_damps_a_wave_at_the_exact_rate() {
    let (job, fixed, mut spare) = (Job::default(), grid(MAP, |_, _| false), rough(MAP));
    let volume = |height: &Grid<f32>| height.values().iter().map(|&value| f64::from(value)).sum::<f64>();
    for wrap_x in [true, false] {
        let shape = Shape { wrap_x, ..MAP };
        let mut height = rough(shape);
        diffuse(&job, &mut height, &grid(shape, |_, _| false), 3000.0, &mut rough(shape)).unwrap();
        assert!((volume(&height) / volume(&rough(shape)) - 1.0).abs() < 1e-6);
    }
    let wavenumber = std::f32::consts::TAU / 1800.0;
    let wave = |x: usize| libm::sinf(wavenumber * 20.0 * x as f32);
    let mut height = grid(MAP, |x, _| wave(x));
    diffuse(&job, &mut height, &fixed, 4e4, &mut spare).unwrap();
    let damping = libm::expf(-4e4 * wavenumber * wavenumber);
    assert!((0..MAP.width).all(|x| (height[(x, 0)] - damping * wave(x)).abs() < 1e-3));
}

#[test]
fn a_cliff_falls_to_the_limiting_slope() {
    let (job, mut network) = (Job::default(), Network::new(MAP).unwrap());
    let mut height = grid(MAP, |_, y| if y == 0 { 0.0 } else { 500.0 + y as f32 });
    network.route(&job, &height, &grid(MAP, |_, y| y == 0), Routing::Steepest).unwrap();
    limit_slope(&job, &network, &mut height, |_| 0.5).unwrap();
    assert!(height == grid(MAP, |_, y| if y == 0 { 0.0 } else { (10.0 * y as f32).min(500.0 + y as f32) }));
}

#[test]
fn a_steady_state_has_the_residual_that_it_reports() {
    let (job, fixed, uplift) = (Job::default(), grid(MAP, |x, y| MAP.on_edge(x, y)), grid(MAP, |_, _| UPLIFT_M_YR));
    for slope_exponent in [1.0, 2.0] {
        let rivers = StreamPower { slope_exponent, ..RIVERS };
        let state = steady_state(&job, rivers, &uplift, &fixed, Seed::new(1), 1e-3).unwrap();
        let (mut network, mut area) = (Network::new(MAP).unwrap(), grid(MAP, |_, _| 400.0));
        network.route(&job, &state.height, &fixed, Routing::Steepest).unwrap();
        network.accumulate(&job, &mut area).unwrap();
        let imbalance = |index: usize| {
            let slope = (state.height[index] - state.height[network.receiver(index)]) / network.length_m(index);
            f64::from((1.0 - 2e-5 * area[index].sqrt() * libm::powf(slope, slope_exponent) / UPLIFT_M_YR).abs())
        };
        let free = MAP.width..MAP.cells() - MAP.width;
        let residual = free.clone().map(imbalance).sum::<f64>() / free.len() as f64;
        assert!(residual < 1e-3 && (residual - state.residual).abs() < 1e-5, "{residual}, {}", state.residual);
    }
}

#[test]
fn constants_that_make_no_sense_are_refused_by_name() {
    let refusal = |model: Model| Stepper::new(model, MAP).err().unwrap().to_string();
    let sound = model(Scheme::Steepest);
    assert!(refusal(Model { diffusivity_m2_yr: f32::NAN, ..sound }).contains("diffusivity"));
    assert!(refusal(Model { rivers: StreamPower { erodibility: -1.0, ..RIVERS }, ..sound }).contains("erodibility"));
    assert!(
        refusal(Model { rivers: StreamPower { slope_exponent: 0.0, ..RIVERS }, ..sound }).contains("slope exponent")
    );
}

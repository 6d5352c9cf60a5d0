//! The time that one simulated day takes for 10,000 regions, on one thread.

use std::time::Instant;

use landforge_grid::Job;
use landforge_model::inputs::Inputs;
use landforge_runtime::economy::{DAY, DAYS_PER_YEAR, Economy, Order};
use landforge_store::recipe;
use serde_json::json;

const YEARS: u32 = 20;

fn main() -> anyhow::Result<()> {
    // All land, so that nearly every region has a wood or a farm to simulate.
    let text = "preset = 'rift'\nsize = 253\nextent_km = 60\n[atlas]\nregions = 10000\nsettlements = 200";
    let recipe = recipe::parse(text.as_bytes(), "the benchmark's recipe")?.recipe;
    let world = landforge_bake::bake(&Job::default(), &recipe, &Inputs::default(), &mut |_| {})?;
    let atlas = world.required_atlas()?;

    let mut economy = Economy::new(atlas, 1);
    let timed_day = |_| {
        let start = Instant::now();
        economy.advance(DAY).map(|()| start.elapsed().as_secs_f64() * 1e6)
    };
    let mut days_us = (0..YEARS * DAYS_PER_YEAR).map(timed_day).collect::<Result<Vec<_>, _>>()?;
    days_us.sort_by(f64::total_cmp);
    let holdings = economy.land_m2().flat_map(|land| land.into_iter().take(3)).filter(|&m2| m2 > 0).count();
    let figures = json!({
        "task": "day",
        "regions": atlas.regions.all().len(),
        "settlements": atlas.settlements.len(),
        "farms_woods_and_quarters": holdings,
        "median_us": days_us[days_us.len() / 2].round(),
        "percentile_99_us": days_us[days_us.len() * 99 / 100].round(),
    });
    println!("{figures}");

    let mut economy = Economy::new(atlas, 1);
    let regions = 0..atlas.regions.all().len() as u32;
    let orders = regions.filter(|&region| economy.order(Order::FoundFarm, region, 1.0).is_ok()).count();
    let start = Instant::now();
    economy.advance(DAY * DAYS_PER_YEAR)?;
    let mean_us = start.elapsed().as_micros() / u128::from(DAYS_PER_YEAR);
    println!("{}", json!({ "task": "day_with_orders", "orders": orders, "mean_us": mean_us }));
    Ok(())
}

use super::record::{Point, records};
use super::{Digest, Record};

struct Renamed {
    number: u32,
    depth_m: f64,
}

records! {
    First {
        id: u32,
        depth_m: f64,
    }

    Later {
        outline_m: Vec<Point>,
        depth_m: f32,
        from: Option<u32>,
        id: u64,
        origin_m: Point,
    }

    OfRenamed for Renamed {
        id: u32 = number,
        depth_m: f64,
    }
}

fn later() -> Later {
    Later { outline_m: vec![], depth_m: 2.5, from: None, id: 7, origin_m: [0.0; 2] }
}

#[test]
fn order_width_unused_fields_and_the_models_names_leave_a_digest_alone() {
    let first = First { id: 7, depth_m: 2.5 }.digest();
    assert_eq!(later().digest(), first);
    assert_eq!(OfRenamed::of(&Renamed { number: 7, depth_m: 2.5 }).digest(), first);
}

#[test]
fn every_value_and_its_place_count() {
    let records = [
        later(),
        Later { id: 8, ..later() },
        Later { from: Some(0), ..later() },
        Later { from: Some(7), id: 0, ..later() },
        Later { outline_m: vec![[0.0; 2]], ..later() },
        Later { outline_m: vec![[0.0; 2]; 2], ..later() },
        Later { outline_m: vec![[1.0, 0.0], [0.0; 2]], ..later() },
        Later { outline_m: vec![[0.0; 2], [1.0, 0.0]], ..later() },
        Later { origin_m: [1.0, 0.0], ..later() },
        Later { origin_m: [0.0, 1.0], ..later() },
    ];
    let digests = std::collections::BTreeSet::from(records.each_ref().map(Digest::digest));
    assert_eq!(digests.len(), records.len());
}

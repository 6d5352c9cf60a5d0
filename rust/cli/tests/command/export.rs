use std::fs;

use crate::Desk;

#[test]
fn float_heights_come_back_as_they_went_and_a_new_bake_leaves_exports_alone() {
    let desk = Desk::new();
    desk.run("bake --size 64 --quiet");
    let (printed, _) = desk.run("export out --scatter-spacing-m 400 --max-triangles 200");
    assert_eq!(printed.lines().count(), 10, "{printed}");
    let meta = desk.json("out/meta.json");
    for file in ["height.exr", "height.tif"] {
        let (report, _) = desk.run(&format!("inspect out/export/{file} --json"));
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        for key in ["min", "max"] {
            let baked_m = meta[format!("{key}_m")].as_f64().unwrap();
            assert!((report[key].as_f64().unwrap() - baked_m).abs() < 1e-3, "{report}");
        }
    }

    fs::write(desk.path("out/export/color.png"), "painted by hand").unwrap();
    assert!(desk.refusal("export out").contains("color.png was changed"));
    desk.run("bake --size 64 --seed 9 --quiet");
    let (_, warning) = desk.run("export out Normal,ao slope");
    assert!(warning.contains("another bake: flow_direction.png, height.exr"), "{warning}");
    assert_eq!(fs::read(desk.path("out/export/color.png")).unwrap(), b"painted by hand");

    assert!(desk.refusal("export out normals").contains("normal"));
    assert!(desk.refusal("export out scatter --scatter-on Trees").contains("Forest"));
    assert!(desk.refusal("export out scatter --scatter-spacing-m 0.01").contains("spacing"));
    assert!(desk.refusal("export out gltf --mesh-error-m -1").contains("0 m or more"));
    assert!(desk.refusal("export nowhere").contains("not a bake's folder"));
}

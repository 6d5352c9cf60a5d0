use std::fs;

use crate::Desk;

#[test]
fn a_view_replaces_an_earlier_view_and_nothing_else() {
    let desk = Desk::new();
    desk.run("bake --size 64 --quiet");
    desk.run("view out --at 900 700 --size 48x32 --out a.png");
    let first = fs::read(desk.path("a.png")).unwrap();
    assert_eq!(first[16..24], [0, 0, 0, 48, 0, 0, 0, 32]);
    desk.run("view out --at [900, 700] --size 48x32 --threads 1 --no-vector-code --out b.png");
    assert!(fs::read(desk.path("b.png")).unwrap() == first);
    desk.run("view out --at 900 700 --size 48x32 --heading -90 --pitch -20 --out a.png");
    assert!(fs::read(desk.path("a.png")).unwrap() != first);

    assert!(desk.refusal("view out --at 900 700 --out out/height.png").contains("is not a view"));
    assert!(desk.refusal("view out --at 900 700 --out a.jpg").contains(".png"));
    assert!(desk.refusal("view out --at -5 700 --out c.png").contains("not on this map"));
}

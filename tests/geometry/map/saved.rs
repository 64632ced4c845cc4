//! Saving and loading a map.

use super::*;

#[test]
fn a_loaded_map_draws_and_answers_as_the_saved_one() {
    let sets = [cells(7, 0.0, &mut Rng::with_seed(1)), cells(0, 0.0, &mut Rng::with_seed(1))];
    for set in sets.into_iter().chain(map::read("countries.geojson")) {
        let saved = hold(&set).save().unwrap().to_vec();
        let mut loaded = MwMap::load(&regions(&set), 0.0, &saved).unwrap();
        let mut fresh = hold(&set);
        for scale in [0.3, 3.0, 300.0] {
            let [ours, theirs] = [&mut loaded, &mut fresh].map(|map| draw(map, &scaled(scale)));
            assert!(
                ours.positions == theirs.positions && ours.colors == theirs.colors && ours.indices == theirs.indices
            );
        }
        for region in 0..fresh.topology().region_count() {
            assert_eq!(loaded.topology().neighbors(region), fresh.topology().neighbors(region));
            assert_eq!(loaded.topology().coast_length(region), fresh.topology().coast_length(region));
        }
        assert!(loaded.save().unwrap() == saved);
    }
}

#[test]
fn saved_work_that_is_stale_or_damaged_is_done_again() {
    let set = cells(2, 0.0, &mut Rng::with_seed(1));
    let saved = hold(&set).save().unwrap().to_vec();
    let saves_as_fresh = |regions: &Regions, snap: f32, bytes: &[u8]| {
        MwMap::load(regions, snap, bytes).unwrap().save().unwrap() == MwMap::new(regions, snap).unwrap().save().unwrap()
    };
    for at in 0..saved.len() {
        let mut damaged = saved.clone();
        damaged[at] ^= 0x10;
        assert!(saves_as_fresh(&regions(&set), 0.0, &damaged), "byte {at}");
        assert!(saves_as_fresh(&regions(&set), 0.0, &saved[..at]), "length {at}");
    }
    let mut moved = set.points.clone();
    moved[0][0] -= 0.5;
    assert!(saves_as_fresh(&Regions { points: &moved, ..regions(&set) }, 0.0, &saved));
    assert!(saves_as_fresh(&regions(&set), 0.1, &saved));
}

//! The beds that a network needs cut into the ground.
//!
//! They come from the same steps as the heights that are drawn, but with courses that cut about as deep as they fill.
//! So ramps get banks or cuttings, and the land under a bridge or over a tunnel is left alone.

use super::Network;
use crate::error::Result;
use crate::extrude::junctions::{
    Graph, GraphBuilder, Leveller, Matcher, Ramper, Spanner, Station, platform_radius, visit_cuttings,
};
use crate::extrude::{Course, Laying};
use crate::ground::{Clearance, Digest, Ground, RoadSection};

impl Network {
    /// Lists the legs of the beds, and then a leg of no length for each junction's platform. `ground` is the one that
    /// the network was set with. With none, the paths keep their own heights.
    ///
    /// Each leg comes with how steep it may be made, to meet another, or with nothing if its heights must stay.
    pub fn grade(&self, ground: Option<Ground>, add_leg: &mut dyn FnMut([RoadSection; 2], Option<f32>)) -> Result {
        if self.graph.links.is_empty() {
            return Ok(());
        }
        self.check_ground(ground.is_some())?;
        let style = &self.style;
        let rules = style.rules(self.has_ground);
        let graph = &mut Graph::default();
        let mut all_new = Matcher::default();
        all_new.begin().resize(self.lines.options.len(), 0);
        all_new.pair();
        GraphBuilder::default().build(&self.lines.drawn, &all_new, &rules, graph)?;

        let mut spanner = Spanner::default();
        if let Some(ground) = &ground {
            let laying = Laying {
                course: Course::Balanced(style.grade()),
                clearance: Clearance::new(0.0, 0.0),
                footing: None,
                ..style.laying(ground)?
            };
            // An offset counts from the bed, and does not move it.
            graph.stations.items.iter_mut().for_each(|station| station.point.y = 0.0);
            let mut digest = Digest::default();
            digest.begin(&laying.field, 0);
            spanner.find(graph, &rules, laying.field.cell_lengths()[1]);
            Leveller::default().lay(graph, &laying, &mut digest, &rules)?;
            spanner.stretch(graph, false);
        } else {
            spanner.find(graph, &rules, style.width / 2.0);
        }
        Ramper::default().separate(graph, &rules);

        let gradient = self.has_ground.then_some(style.max_gradient);
        let drop = if self.has_ground { 0.0 } else { style.lift };
        let section = |station: &Station| RoadSection {
            point: station.plan(),
            height: station.point.y - drop,
            half_width: station.half_width,
        };
        for link in (0..graph.links.len()).filter(|&link| graph.sense_of(link) == 0) {
            let legs = graph.stations[link].windows(2).filter(|leg| leg[0].plan() != leg[1].plan());
            legs.for_each(|leg| add_leg([section(&leg[0]), section(&leg[1])], gradient));
        }
        if let Some(ground) = &ground {
            visit_cuttings(graph, &ground.checked()?, &mut |[from, to]| add_leg([section(&from), section(&to)], None))?;
        }
        for node in (0..graph.nodes.len() as u32).filter(|_| self.has_ground && style.is_road()) {
            let half_width = platform_radius(graph, node, &rules);
            if half_width > 0.0 {
                add_leg(
                    [RoadSection { half_width, ..section(graph.first_station(graph.arms_of(node)[0])) }; 2],
                    gradient,
                );
            }
        }
        Ok(())
    }
}

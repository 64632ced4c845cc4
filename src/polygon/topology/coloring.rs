//! Colours a graph so that neighbours differ.
//!
//! Nodes with fewer neighbours than there are colours are set aside one by one, and then coloured in reverse (Kempe,
//! 1879; Matula and Beck, 1983). Each finds a free colour. Every planar graph can be emptied so with six colours.

/// A colour below `color_count` for each node. A node takes its own number's colour if that is free. Only a graph far
/// from planar, such as that of owners with many exclaves, can run out, and then some neighbours are alike.
pub fn color_graph<I>(node_count: usize, color_count: usize, neighbors: impl Fn(usize) -> I) -> Vec<u8>
where
    I: ExactSizeIterator<Item = usize>,
{
    debug_assert!((1..32).contains(&color_count));
    let mut degrees: Vec<usize> = (0..node_count).map(|node| neighbors(node).len()).collect();
    // Starting from the last node lets the first ones choose first.
    let mut order: Vec<usize> = (0..node_count).rev().filter(|&node| degrees[node] < color_count).collect();
    let mut next = 0;
    while let Some(&node) = order.get(next).filter(|_| order.len() < node_count) {
        for neighbor in neighbors(node) {
            degrees[neighbor] -= 1;
            if degrees[neighbor] + 1 == color_count {
                order.push(neighbor);
            }
        }
        next += 1;
    }
    order.extend((0..node_count).filter(|&node| degrees[node] >= color_count));

    let uncolored = color_count as u8;
    let mut colors = vec![uncolored; node_count];
    for &node in order.iter().rev() {
        let taken = neighbors(node).fold(0u32, |taken, neighbor| taken | 1 << colors[neighbor]);
        let own = node % color_count;
        let free = (own..color_count).chain(0..own).find(|color| taken >> color & 1 == 0);
        colors[node] = free.unwrap_or(own) as u8;
    }
    colors
}

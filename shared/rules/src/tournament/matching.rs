//! A perfect matching of up to 64 vertices, by Edmonds' blossom algorithm. Trying pairs and going
//! back would be shorter, but a few withdrawals could make that take longer than any block.

const NONE: usize = 64;

/// A way to pair every vertex, which is settled one pair at a time.
pub struct Matching<'a> {
    /// For each vertex, a bit for each that it may be paired with.
    neighbours: &'a [u64; 64],
    /// A bit for each vertex whose mate is not settled yet.
    unfixed: u64,
    mates: [u8; 65],
}

/// The search for a path that pairs two more vertices.
struct Tree {
    parents: [u8; 65],
    /// The base of the odd cycle into which each vertex has been shrunk.
    bases: [u8; 65],
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

impl<'a> Matching<'a> {
    /// Of the first so many vertices, if there is one.
    pub fn perfect(neighbours: &'a [u64; 64], count: usize) -> Option<Self> {
        let unfixed = (0..count).fold(0, |set, vertex| set | 1 << vertex);
        let mut matching = Self { neighbours, unfixed, mates: [NONE as u8; 65] };
        (0..count).all(|it| matching.mate(it) != NONE || matching.augment(it)).then_some(matching)
    }

    /// The first vertex whose mate is not settled.
    pub fn first_unfixed(&self) -> Option<usize> {
        members(self.unfixed).next()
    }

    /// Settles a vertex on the first of some that leaves a way to pair the rest, and tells which.
    pub fn fix(&mut self, vertex: usize, wishes: &mut dyn Iterator<Item = usize>) -> usize {
        self.unfixed &= !(1 << vertex);
        let (allowed, jilted) = (self.neighbours[vertex] & self.unfixed, self.mate(vertex));
        for wish in wishes.filter(|wish| allowed >> wish & 1 == 1).take_while(|it| *it != jilted) {
            let (before, rival) = (self.mates, self.mate(wish));
            (self.mates[jilted], self.mates[rival]) = (NONE as u8, NONE as u8);
            self.unfixed ^= 1 << wish;
            if self.augment(jilted) {
                return wish;
            }
            self.unfixed ^= 1 << wish;
            self.mates = before;
        }
        self.unfixed ^= 1 << jilted;
        jilted
    }

    fn mate(&self, vertex: usize) -> usize {
        self.mates[vertex].into()
    }

    /// Finds a mate for a single vertex, by changing the mates along some path.
    fn augment(&mut self, root: usize) -> bool {
        let mut tree =
            Tree { parents: [NONE as u8; 65], bases: core::array::from_fn(|it| it as u8) };
        let single = |set| members(set).find(|it| *it != root && self.mate(*it) == NONE);
        let (mut outer, mut done) = (1u64 << root, 0u64);
        while let Some(vertex) = members(outer & !done).next() {
            done |= 1 << vertex;
            let neighbours = self.neighbours[vertex] & self.unfixed;
            if let Some(end) = single(neighbours) {
                tree.parents[end] = vertex as u8;
                self.flip(&tree, end);
                return true;
            }
            for other in members(neighbours) {
                if tree.bases[vertex] == tree.bases[other] || self.mate(vertex) == other {
                    continue;
                } else if outer >> other & 1 == 1 {
                    outer |= self.shrink(&mut tree, vertex, other);
                } else if usize::from(tree.parents[other]) == NONE {
                    tree.parents[other] = vertex as u8;
                    outer |= 1 << self.mate(other);
                }
            }
        }
        false
    }

    fn flip(&mut self, tree: &Tree, mut end: usize) {
        while end != NONE {
            let parent = usize::from(tree.parents[end]);
            let next = self.mate(parent);
            (self.mates[end], self.mates[parent]) = (parent as u8, end as u8);
            end = next;
        }
    }

    /// Makes one vertex of the odd cycle that an edge closes, and gives its members.
    fn shrink(&self, tree: &mut Tree, one: usize, other: usize) -> u64 {
        let to_root = |from: usize| {
            core::iter::successors(Some(usize::from(tree.bases[from])), |base| {
                let mate = Some(self.mate(*base)).filter(|mate| *mate != NONE)?;
                Some(tree.bases[usize::from(tree.parents[mate])].into())
            })
        };
        let above = to_root(one).fold(0u64, |set, base| set | 1 << base);
        let base = to_root(other).find(|base| above >> base & 1 == 1).unwrap_or(NONE) as u8;
        let mut shrunk = 0u64;
        for (mut vertex, mut child) in [(one, other), (other, one)] {
            while tree.bases[vertex] != base {
                let mate = self.mate(vertex);
                shrunk |= 1 << tree.bases[vertex] | 1 << tree.bases[mate];
                tree.parents[vertex] = child as u8;
                (vertex, child) = (tree.parents[mate].into(), mate);
            }
        }
        let mut cycle = 0;
        for vertex in members(self.unfixed) {
            if shrunk >> tree.bases[vertex] & 1 == 1 {
                tree.bases[vertex] = base;
                cycle |= 1 << vertex;
            }
        }
        cycle
    }
}

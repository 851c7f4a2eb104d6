//! The compiled contracts and the client, in one program so that it is linked once and its tests
//! run side by side.

mod arcade;
mod contracts;
mod dev_node;
mod fuzz;
mod node;
mod scoresheet;
mod signing;

//! drink depends on its test macro even with the `macros` feature off, and that macro on
//! `contract-build`, which compiles wasm-opt from C++. Our tests load committed bundles,
//! so the workspace patches the macro's crate with this empty one.

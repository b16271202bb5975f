#![crate_type = "lib"]

#[no_mangle]
pub unsafe extern "C" fn ripple(x: *mut f32, count: i32) {
    for x in std::slice::from_raw_parts_mut(x, count as usize) {
        *x = x.sin().tanh();
    }
}

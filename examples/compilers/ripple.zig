extern fn tanhf(f32) f32;

export fn ripple(x: [*]f32, count: c_int) void {
    for (x[0..@intCast(count)]) |*element| element.* = tanhf(@sin(element.*));
}

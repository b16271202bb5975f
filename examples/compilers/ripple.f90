subroutine ripple(x, count) bind(c)
  use iso_c_binding
  integer(c_int), value :: count
  real(c_float) :: x(count)
  x = tanh(sin(x))
end subroutine

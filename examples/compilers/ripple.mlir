func.func @ripple(%x: tensor<?xf32>) -> tensor<?xf32> {
  %sine = math.sin %x : tensor<?xf32>
  %y = math.tanh %sine : tensor<?xf32>
  return %y : tensor<?xf32>
}

// Written by scripts/generate from the records. Do not edit.
def Ulpine_Exp10Op : Ulpine_UnaryOp<"exp10", "10^x">;
def Ulpine_GeluOp : Ulpine_UnaryOp<"gelu", "x (1 + erf(x / sqrt(2))) / 2">;
def Ulpine_SigmoidOp : Ulpine_UnaryOp<"sigmoid", "1 / (1 + e^-x)">;
def Ulpine_SiluOp : Ulpine_UnaryOp<"silu", "x sigmoid(x)">;
def Ulpine_SoftplusOp : Ulpine_UnaryOp<"softplus", "log(1 + e^x)">;
def Ulpine_GeluTanhOp : Ulpine_UnaryOp<"gelu_tanh", "x (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))) / 2">;
def Ulpine_QuickGeluOp : Ulpine_UnaryOp<"quick_gelu", "x sigmoid(1.702 x)">;
def Ulpine_HypotOp : Ulpine_BinaryOp<"hypot", "sqrt(x^2 + y^2)">;
def Ulpine_SinpiOp : Ulpine_UnaryOp<"sinpi", "sin(pi x)">;
def Ulpine_CospiOp : Ulpine_UnaryOp<"cospi", "cos(pi x)">;
def Ulpine_SincospiOp : Ulpine_TwoResultOp<"sincospi", "sin(pi x) and cos(pi x)", "sin", "cos">;
def Ulpine_TanpiOp : Ulpine_UnaryOp<"tanpi", "tan(pi x)">;

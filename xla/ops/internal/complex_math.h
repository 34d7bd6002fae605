// Complex arithmetic and functions, made of those in precise_math.h. Each part
// of a result is within a few ULP of the result's magnitude.

#ifndef XLA_OPS_INTERNAL_COMPLEX_MATH_H_
#define XLA_OPS_INTERNAL_COMPLEX_MATH_H_

namespace xla::ops::internal {

// std::complex multiplies in a support library, which may fuse operations.
template <typename Part>
struct ComplexOf {
  Part re;
  Part im;
};

using Complex128 = ComplexOf<double>;

inline Complex128 operator-(Complex128 z) { return {-z.re, -z.im}; }
template <typename Part>
ComplexOf<Part> operator+(ComplexOf<Part> a, ComplexOf<Part> b) {
  return {a.re + b.re, a.im + b.im};
}
inline Complex128 operator-(Complex128 a, Complex128 b) {
  return {a.re - b.re, a.im - b.im};
}
template <typename Part>
ComplexOf<Part> operator*(ComplexOf<Part> a, ComplexOf<Part> b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}
Complex128 operator/(Complex128 a, Complex128 b);

// The order is that of the real parts, and then of the imaginary ones.
inline bool operator==(Complex128 a, Complex128 b) {
  return a.re == b.re && a.im == b.im;
}
inline bool operator!=(Complex128 a, Complex128 b) { return !(a == b); }
inline bool operator<(Complex128 a, Complex128 b) {
  return a.re == b.re ? a.im < b.im : a.re < b.re;
}
inline bool operator<=(Complex128 a, Complex128 b) { return a < b || a == b; }

namespace complex {

double Abs(Complex128 z);
Complex128 Sign(Complex128 z);
Complex128 Sqrt(Complex128 z);
Complex128 Rsqrt(Complex128 z);
Complex128 Cbrt(Complex128 z);
Complex128 Exp(Complex128 z);
Complex128 Expm1(Complex128 z);
Complex128 Log(Complex128 z);
Complex128 Log1p(Complex128 z);
Complex128 Pow(Complex128 base, Complex128 exponent);
Complex128 Logistic(Complex128 z);
Complex128 Sin(Complex128 z);
Complex128 Cos(Complex128 z);
Complex128 Tan(Complex128 z);
Complex128 Asin(Complex128 z);
Complex128 Acos(Complex128 z);
Complex128 Atan2(Complex128 y, Complex128 x);
Complex128 Sinh(Complex128 z);
Complex128 Cosh(Complex128 z);
Complex128 Tanh(Complex128 z);
Complex128 Asinh(Complex128 z);
Complex128 Acosh(Complex128 z);
Complex128 Atanh(Complex128 z);

}  // namespace complex
}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_COMPLEX_MATH_H_

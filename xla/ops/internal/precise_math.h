// The elementary functions of doubles, within 1 ULP and nearly always correctly
// rounded. Special values give what C's functions give.
//
// The C library's own would differ between its versions and between processors,
// and a folded constant must not.

#ifndef XLA_OPS_INTERNAL_PRECISE_MATH_H_
#define XLA_OPS_INTERNAL_PRECISE_MATH_H_

namespace xla::ops::internal::precise {

double Exp(double x);
double Expm1(double x);
double Log(double x);
double Log1p(double x);
double Pow(double x, double y);
double Cbrt(double x);
double Rsqrt(double x);
double Logistic(double x);
double Erf(double x);

double Sin(double x);
double Cos(double x);
double Tan(double x);
double Asin(double x);
double Acos(double x);
double Atan2(double y, double x);

double Sinh(double x);
double Cosh(double x);
double Tanh(double x);
double Asinh(double x);
double Acosh(double x);
double Atanh(double x);

// |x + iy|, its logarithm, and that of |1 + x + iy|.
double Hypot(double x, double y);
double LogHypot(double x, double y);
double LogHypot1p(double x, double y);

}  // namespace xla::ops::internal::precise

#endif  // XLA_OPS_INTERNAL_PRECISE_MATH_H_

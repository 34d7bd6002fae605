// The version of xlit, as `xlit --version` prints it.

#ifndef XLA_VERSION_H_
#define XLA_VERSION_H_

#define XLIT_VERSION "0.2.0"

#endif  // XLA_VERSION_H_

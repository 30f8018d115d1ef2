#pragma once

#include <cairo.h>

#include <memory>

namespace tangible {

struct CairoDeleter {
  void operator()(cairo_surface_t* surface) const { cairo_surface_destroy(surface); }
  void operator()(cairo_t* pen) const { cairo_destroy(pen); }
};

using CairoSurface = std::unique_ptr<cairo_surface_t, CairoDeleter>;
using CairoPen = std::unique_ptr<cairo_t, CairoDeleter>;

}  // namespace tangible

#pragma once

#include <dlfcn.h>

#include <opencv2/core/mat.hpp>

#include "tool/own_files.hpp"

/// In BGRx, as a viewer shows it. Throws FileError.
extern "C" [[gnu::visibility("default")]] void tangible_read_photo(const char* file,
                                                                   cv::Mat* photo);

namespace tangible {

/// A function of the module that holds what needs image codecs, as those take longer to load than
/// tracking takes to start.
template <class Function>
Function* training_function(const char* name) {
  setenv("OPENCV_IO_MAX_IMAGE_PIXELS", "256000000", 0);  // the codecs read it as they load
  void* module = dlopen(own_file("tangible-training.module").c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* function = module != nullptr ? dlsym(module, name) : nullptr;
  if (function == nullptr) throw std::runtime_error(dlerror());
  return reinterpret_cast<Function*>(function);
}

}  // namespace tangible

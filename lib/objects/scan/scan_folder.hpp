#pragma once

#include <filesystem>

#include "objects/scan/scan.hpp"

namespace tangible {

/// What the user says of the object, as rough directions in the mesh's frame.
struct ScanMarks {
  std::optional<Vector3> symmetry_axis;
  std::optional<Vector3> tip;
};

constexpr const char* contact_sheet_name = "contact-sheet.jpg";

/// Throws FileError unless the folder can be made, or holds nothing but an earlier scan.
void require_scan_folder(const std::filesystem::path& folder);

/// Writes an object folder, whole or not at all. Throws FileError.
void save_scan(const Scan& scan, const ScanMarks& marks, const std::filesystem::path& folder);

}  // namespace tangible

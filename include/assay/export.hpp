#pragma once

/// Marks what the shared library exports.
#define ASSAY_API __attribute__((visibility("default")))

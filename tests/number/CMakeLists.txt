find_library(MPFR_LIBRARY mpfr REQUIRED)
assay_tests(number assay_image ${MPFR_LIBRARY})
assay_kernels(number_tests operation_table OperationTable SOURCES operations.cpp)

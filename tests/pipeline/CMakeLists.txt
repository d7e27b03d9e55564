assay_tests(pipeline assay_cpu assay_stages)

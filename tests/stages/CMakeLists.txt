assay_tests(stages test_render test_support)

assay_tests(api test_support assay::assay)

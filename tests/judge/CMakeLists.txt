assay_tests(judge assay_judge test_support)

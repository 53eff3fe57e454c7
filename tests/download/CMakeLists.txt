weft_tests(download LINK weft_download_stages weft_demo_server NEEDS weft-download)

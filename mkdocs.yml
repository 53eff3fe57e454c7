# Built by common/book/build_site. The hook makes the navigation from the files in book/.
site_name: weft
site_description: Build an async runtime in C++20
docs_dir: book
site_dir: build/site
use_directory_urls: false
hooks:
  - common/book/weftbook/site.py

theme:
  name: material
  custom_dir: common/book/theme
  font: false
  icon:
    logo: material/transit-connection-horizontal
  features:
    - navigation.sections
    - navigation.top
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: teal
      accent: deep orange
      toggle:
        icon: material/weather-night
        name: Switch to dark
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal
      accent: deep orange
      toggle:
        icon: material/weather-sunny
        name: Switch to light

extra:
  generator: false
extra_css:
  - assets/book.css

markdown_extensions:
  - md_in_html
  - footnotes
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

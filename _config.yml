title: k-Nearest Neighbors, Step by Step
author: The knnlib authors
logo: book/_static/logo.svg

repository:
  url: ""  # Set this to the repository's address, and every page links to it.

only_build_toc_files: true
exclude_patterns: [".*", ".*/**", _build, build, node_modules, "**.ipynb_checkpoints"]

execute:
  execute_notebooks: "off"  # Pages show the recorded outputs, which `make test` proves.

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

html:
  favicon: book/_static/logo.svg
  home_page_in_navbar: false  # The logo links there.
  extra_footer: Text under CC BY 4.0, code under the MIT license.

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false  # tools.pdf does its work, and keeps the solutions.
  latex_documents:
    targetname: knn-step-by-step.tex

sphinx:
  recursive_update: true
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - sphinx-mathjax-offline
  local_extensions:
    tools.website: .
    tools.pdf: .
  config:
    language: en
    myst_heading_anchors: 3
    nb_merge_streams: true

    strip_signature_backslash: true  # Keeps the underscore of names such as classes_.
    default_role: literal
    add_module_names: false
    autodoc_member_order: bysource
    autodoc_typehints: none
    napoleon_custom_sections: [[Attributes, params_style]]
    napoleon_use_param: false
    napoleon_use_rtype: false

    templates_path: [tools/website/templates]
    html_context: {default_mode: auto}  # Left unset, it is a console error on every page.
    html_static_path: [book/_static]
    html_css_files: [book.css]
    html_js_files: [book.js, fit.js]
    html_copy_source: false  # tools.website.downloads offers the notebooks.
    copybutton_exclude: .gp, .go  # prompts and output
    copybutton_selector: div:not(.output) > div.highlight > pre
    html_use_index: false
    html_domain_indices: false
    html_theme_options:
      navbar_persistent: []  # The default adds a second search box and breaks the phone menu.
      logo:
        text: "k-Nearest Neighbors, Step\u00a0by\u00a0Step"  # Breaks only at the comma.
        alt_text: ""
      toc_title: On this page
      back_to_top_button: false  # It floats over the text and the live figures.
      use_download_button: false
      use_fullscreen_button: false
      footer_content_items: [author.html, extra-footer.html]
      pygments_light_style: github-light-high-contrast
      pygments_dark_style: github-dark-high-contrast

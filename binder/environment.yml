# Binder reads this file, not the one above. It runs pip in this folder, so postBuild installs svmviz.
name: svmviz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - anywidget>=0.9.18,<0.12
  - clarabel>=0.10
  - contourpy>=1.3
  - cvxpy>=1.6
  - fonttools>=4.50
  - ipykernel>=6.29,!=7.0.*,!=7.1.*,!=7.2.*,!=7.3.*
  - ipython>=8.26,<10
  - ipywidgets>=8.1.5,<9
  - jinja2>=3.1
  - jupyter_server>=2.14
  - jupyterlab>=4.4
  - matplotlib-base>=3.10.7,<3.12
  - nbclient>=0.10
  - nbconvert>=7.16.6
  - nbformat>=5.10
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2.2
  - pillow>=9.1
  - requests>=2.33
  - scikit-learn>=1.5
  - scipy>=1.13
  - voila>=0.5.10,<0.6
  - pip:
      - chardet>=7.8 # newer than conda-forge's
      - sphinxcontrib-katex>=0.9.11
      - ziamath>=0.12

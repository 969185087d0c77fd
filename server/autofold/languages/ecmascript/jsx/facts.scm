; Only components, whose names have a capital, say what a view is made of.
([(jsx_opening_element name: (_) @component) (jsx_self_closing_element name: (_) @component)]
  (#match? @component "^[A-Z]"))
(jsx_element) @declaration
(jsx_attribute) @declaration

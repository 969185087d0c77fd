; Only components, whose names have a capital, say what a view is made of.
([(jsx_opening_element name: (_) @name) (jsx_self_closing_element name: (_) @name)] @effect.renders
  (#match? @name "^[A-Z]"))
; A handler runs later, if at all.
(jsx_attribute) @declaration

(comment) @comment
[(interpreted_string_literal) (raw_string_literal) (rune_literal)] @string
(import_declaration) @import
(import_spec) @import
(type_declaration "type" . (_) @wrapped) @wrapper
(var_declaration "var" . (var_spec) @wrapped) @wrapper
(const_declaration "const" . (const_spec) @wrapped) @wrapper

(type_spec name: (_) @name type: (struct_type (field_declaration_list) @body)) @class
(type_spec name: (_) @name type: (interface_type "{" @opener) @body) @class
(field_declaration_list) @anonymous
[(const_declaration "(" @opener) (type_declaration "(" @opener)] @namespace
(var_declaration (var_spec_list) @body) @namespace

(function_declaration name: (_) @name body: (_) @body) @method
(method_declaration name: (_) @name body: (_) @body) @method
(func_literal body: (_) @body) @lambda

(for_statement body: (_) @body) @loop
(if_statement consequence: (_) @body) @if
("else" . (block) @else)
[(expression_switch_statement "{" @opener) (type_switch_statement "{" @opener) (select_statement "{" @opener)] @switch
[
  (expression_case ":" @opener)
  (type_case ":" @opener)
  (communication_case ":" @opener)
  (default_case ":" @opener)
] @case
(block) @block

(literal_value . "{" . (keyed_element)) @object
(literal_value) @array
(argument_list) @arguments

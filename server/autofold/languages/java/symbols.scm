(class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(enum_declaration name: (_) @name) @enum
(record_declaration name: (_) @name) @record
(annotation_type_declaration name: (_) @name) @annotation
(module_declaration name: (_) @name) @module
(superclass (_) @extends)
(extends_interfaces (type_list (_) @extends))
(super_interfaces (type_list (_) @implements))

(method_declaration name: (_) @name) @method
(annotation_type_element_declaration name: (_) @name) @element
(constructor_declaration name: (_) @name) @constructor
(compact_constructor_declaration name: (_) @name) @constructor

(field_declaration declarator: (_ name: (_) @name)) @field
(constant_declaration declarator: (_ name: (_) @name)) @constant
(enum_constant name: (_) @name arguments: (_)? @value) @constant
; The fields of a compact source file.
(program (local_variable_declaration declarator: (_ name: (_) @name)) @field)

(ambient_declaration "declare" . (_) @wrapped) @wrapper
(class_body (decorator) @wrapper . [(decorator) (method_definition)] @wrapped)

[(internal_module name: (_) @name body: (_) @body) (module name: (_) @name body: (_) @body)] @namespace
(ambient_declaration (statement_block) @body) @namespace
(abstract_class_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @class
(enum_declaration name: (_) @name body: (_) @body) @class
(type_alias_declaration name: (_) @name value: (object_type) @body) @class
(object_type) @anonymous

(public_field_definition name: (_) @name value: (_ body: (statement_block) @body)) @method

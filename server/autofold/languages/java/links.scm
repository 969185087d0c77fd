(program (package_declaration [(identifier) (scoped_identifier)] @package))
(import_declaration [(identifier) (scoped_identifier)] @name (asterisk)) @import.all
(import_declaration (scoped_identifier name: (_) @target) @name) @import

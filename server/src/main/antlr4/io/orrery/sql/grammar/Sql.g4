// The Cosmos DB for NoSQL query language. Every decision needs only a few tokens of lookahead, and
// chains of AND and OR are loops, so that long filters parse in linear time on a shallow stack.
grammar Sql;

options { caseInsensitive = true; }

query : select EOF ;

select
  : SELECT DISTINCT? (TOP top=count)? projection
    (FROM source (JOIN source)*)?
    (WHERE where=expr)?
    (GROUP BY groupBy=exprList)?
    (ORDER BY (RANK rankKey (',' rankKey)* | sortKey (',' sortKey)*))?
    (OFFSET offset=count LIMIT limit=count)?
  ;

count : INTEGER | PARAMETER ;

projection : star='*' | VALUE expr | column (',' column)* ;

column : expr (AS? identifier)? ;

source : identifier IN input | input (AS? identifier)? ;

input : identifier step* | '(' select ')' ;

step : '.' identifier | '[' (STRING | INTEGER | PARAMETER) ']' ;

sortKey : expr (ASC | DESC)? ;

rankKey : call (ASC | DESC)? ;

exprList : expr (',' expr)* ;

expr : disjunction ('??' disjunction)* ('?' then=expr ':' otherwise=expr)? ;

disjunction : conjunction (OR conjunction)* ;

conjunction : term (AND term)* ;

term
  : kind=(EXISTS | ARRAY | ALL | FIRST | LAST)? '(' select ')'   # subquery
  | '(' expr ')'                                                 # parenthesized
  | call                                                         # function
  | identifier                                                   # name
  | PARAMETER                                                    # parameter
  | (INTEGER | HEX | DECIMAL)                                    # number
  | value=(STRING | TRUE | FALSE | NULL | UNDEFINED)             # literal
  | '[' exprList? ']'                                            # array
  | '{' (property (',' property)*)? '}'                          # object
  | term '.' identifier                                          # dotted
  | term '[' expr ']'                                            # indexed
  | op=('-' | '+' | '~') term                                    # unary
  | term op=('*' | '/' | '%') term                               # binary
  | term op=('+' | '-') term                                     # binary
  | term op=('<<' | '>>' | '>>>') term                           # binary
  | term op=('<' | '<=' | '>' | '>=') term                       # binary
  | term op=('=' | '!=' | '<>') term                             # binary
  | term op='&' term                                             # binary
  | term op='^' term                                             # binary
  | term op='|' term                                             # binary
  | term op='||' term                                            # binary
  | term NOT? IN '(' exprList ')'                                # in
  | term NOT? LIKE term                                          # like
  | term ESCAPE STRING                                           # escape
  | term NOT? BETWEEN term AND term                              # between
  | NOT term                                                     # not
  ;

call : (UDF '.' identifier | identifier | LEFT | RIGHT) '(' exprList? ')' ;

property : (STRING | identifier) ':' expr ;

identifier : IDENTIFIER | ALL | FIRST | LAST | RANK ;

ALL : 'all' ;
AND : 'and' ;
ARRAY : 'array' ;
AS : 'as' ;
ASC : 'asc' ;
BETWEEN : 'between' ;
BY : 'by' ;
DESC : 'desc' ;
DISTINCT : 'distinct' ;
ESCAPE : 'escape' ;
EXISTS : 'exists' ;
FALSE : 'false' ;
FIRST : 'first' ;
FROM : 'from' ;
GROUP : 'group' ;
IN : 'in' ;
JOIN : 'join' ;
LAST : 'last' ;
LEFT : 'left' ;
LIKE : 'like' ;
LIMIT : 'limit' ;
NOT : 'not' ;
NULL : 'null' ;
OFFSET : 'offset' ;
OR : 'or' ;
ORDER : 'order' ;
RANK : 'rank' ;
RIGHT : 'right' ;
SELECT : 'select' ;
TOP : 'top' ;
TRUE : 'true' ;
UDF : 'udf' ;
UNDEFINED : 'undefined' ;
VALUE : 'value' ;
WHERE : 'where' ;

INTEGER : DIGITS ;
HEX : '0x' [0-9a-f]+ ;
DECIMAL : (DIGITS ('.' DIGITS?)? | '.' DIGITS) ('e' [+-]? DIGITS)? ;
STRING : '"' (ESCAPED | ~["\\])* '"' | '\'' (ESCAPED | ~['\\])* '\'' ;
IDENTIFIER : [a-z_] [a-z0-9_]* ;
PARAMETER : '@' [a-z0-9_]+ ;

SPACE : [ \t\r\n\f\u00A0]+ -> skip ;
COMMENT : '--' ~[\r\n]* -> skip ;
INVALID : . ;

fragment DIGITS : [0-9]+ ;
fragment ESCAPED options { caseInsensitive = false; } : '\\' (["'\\/bfnrt] | 'u' NIBBLE NIBBLE NIBBLE NIBBLE) ;
fragment NIBBLE : [0-9a-f] ;

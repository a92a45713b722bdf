/* The numbers that name our algorithms in files and on the wire. No registry has assigned them,
 * and stored keys and deployed peers depend on them: they never change. */
#ifndef FQO_IDENTIFIERS_H
#define FQO_IDENTIFIERS_H

/* The UUID 7042b51a-3c69-4eeb-9c84-e9ceefea009b, as a number under 2.25. */
#define FQO_ARC "2.25.149219900315340773203118073176495095963"

#define FQO_FOURQ_NAME "FourQ"
#define FQO_FOURQ_OID FQO_ARC ".1"
#define FQO_SCHNORRQ_NAME "SchnorrQ"
#define FQO_SCHNORRQ_OID FQO_ARC ".2"

/* TLS 1.3 keeps groups 0xFE00 to 0xFEFF and signature schemes from 0xFE00 for private use. */
#define FQO_TLS_GROUP_NAME "fourq"
#define FQO_TLS_GROUP 0xFE51
#define FQO_TLS_SIGNATURE_NAME "schnorrq"
#define FQO_TLS_SIGNATURE 0xFE53

#endif

// SPDX-License-Identifier: 0BSD
// e41: the group of prime order and signatures.
//
// These run on the fastest back end that this CPU supports, and each back end's header has them by
// name. A program that does not call them links none of their code.
// On a CPU that supports none of the back ends here, they zero their outputs and return -1, or stop
// the program if they return nothing.

#ifndef E41_PROTOCOLS_H
#define E41_PROTOCOLS_H

#include <stddef.h>
#include <stdint.h>

#include "e41_config.h"

E41_BEGIN_API

/* The group of prime order l, with Decaf's encoding as in RFC 9496.
 *
 * Each element has one encoding, and the identity's is all zero. The generator is twice the curve's
 * base point. A scalar has E41_SC_BYTES, is little-endian, and need not be below l.
 * These return 0; or -1, with zeros, if an input is no element.
 */
#define E41_GROUP_BYTES 6

/* Returns 0 if the string is an element, else -1. */
int e41_group_check(const uint8_t *element);

/* out = a + b. */
int e41_group_add(uint8_t *out, const uint8_t *a, const uint8_t *b);

/* out = a - b. */
int e41_group_sub(uint8_t *out, const uint8_t *a, const uint8_t *b);

/* out = scalar times the element. */
int e41_group_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *element);

/* out = scalar times the generator. */
int e41_group_scalarmult_base(uint8_t *out, const uint8_t *scalar);

/* out = the element for s, which is twice as long. A uniform s gives a uniform element. */
void e41_group_from_uniform(uint8_t *out, const uint8_t *s);

/* Signatures as in RFC 8032, with the caller's hash.
 *
 * A seed and a public key have E41_POINT_BYTES, and a secret key and a signature twice that.
 * A signature (R, S) is valid if R and the key A are canonical encodings of points, S is below l,
 * 4*A is not neutral, and 4*S*B = 4*R + 4*k*A.
 *
 * The hash gives 2 * E41_POINT_BYTES bytes of digest, of the parts joined. It sees secrets, so it
 * must run in constant time and wipe its own state.
 */
typedef void e41_hash(uint8_t *digest, const uint8_t *const *parts, const size_t *lengths, size_t count);

/* The keys for a random seed. The secret key is the seed and then the public key. */
void e41_keypair(uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed, e41_hash *hash);

/* Signs n bytes. The secret key must be as keypair made it: signing with another public key in
 * its second half gives the secret away. */
void e41_sign(uint8_t *signature, const uint8_t *secret_key, const uint8_t *message, size_t n, e41_hash *hash);

/* Returns 0 for a valid signature, else -1. Its time depends on its inputs. */
int e41_verify(const uint8_t *signature, const uint8_t *public_key, const uint8_t *message, size_t n, e41_hash *hash);

E41_END_API

#endif

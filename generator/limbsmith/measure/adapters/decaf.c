// libdecaf's X25519 or X448, as -DFUNCTION and -DBASE_FUNCTION say. The two prototypes are written
// out because distributions put its headers in different places.
int FUNCTION(unsigned char *out, const unsigned char *u, const unsigned char *scalar);
void BASE_FUNCTION(unsigned char *out, const unsigned char *scalar);

int scalarmult(unsigned char *out, const unsigned char *scalar, const unsigned char *u)
{
    return FUNCTION(out, u, scalar);
}

void scalarmult_base(unsigned char *out, const unsigned char *scalar)
{
    BASE_FUNCTION(out, scalar);
}

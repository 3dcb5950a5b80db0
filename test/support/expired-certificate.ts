/** A self-signed certificate for the key in `keyFile`, in PEM, that was valid in January 2020. `ssl` is an `opensslFolder`. */
export function expiredCertificate(ssl, keyFile) {
  const request = ssl.save(ssl.run("req", "-new", "-key", keyFile, "-subj", "/CN=expired"));
  const own = `database=${ssl.save("")}\nnew_certs_dir=.\nrand_serial=yes\ndefault_md=sha256\npolicy=any`;
  const config = ssl.save(`[ca]\ndefault_ca=own\n[own]\n${own}\n[any]\nCN=supplied\n`);
  return ssl.run(
    ...["ca", "-batch", "-notext", "-selfsign", "-config", config, "-in", request, "-keyfile", keyFile],
    ...["-startdate", "200101000000Z", "-enddate", "200201000000Z"],
  );
}

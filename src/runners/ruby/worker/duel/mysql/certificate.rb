# frozen_string_literal: true

module Duel
  module MySQL
    # From 11.4 on, MariaDB spends seconds on a new RSA key at each start unless it is given a certificate. Turning TLS off
    # will not do, as clients that verify certificates, like that release's own, then refuse to connect.
    module Certificate
      FILE = "duel.pem"

      LIFETIME_SECONDS = 10 * 365 * 24 * 3600

      class << self
        # Puts a new key and its self-signed certificate among a server's files.
        def write(data)
          require "openssl"
          key = OpenSSL::PKey::EC.generate("prime256v1")
          certificate = OpenSSL::X509::Certificate.new
          certificate.version = 2
          certificate.subject = certificate.issuer = OpenSSL::X509::Name.parse("/CN=localhost")
          certificate.not_before = Time.at(0)
          certificate.not_after = Time.now + LIFETIME_SECONDS
          certificate.public_key = key
          File.write("#{data}/#{FILE}", key.to_pem + certificate.sign(key, "SHA256").to_pem, perm: 0o600)
        rescue LoadError
          # This Ruby was built without OpenSSL, so the server makes its own.
        end

        def settings(data) = File.exist?("#{data}/#{FILE}") ? {"ssl-cert" => "#{data}/#{FILE}"} : {}
      end
    end
  end
end
